"""What coreference must know of English words, beyond WordNet and the lists of `lang/en`."""

from spacy_structpred.lang import names
from spacy_structpred.lang.en.pronouns import PERSONAL
from spacy_structpred.tasks.coref.facts import NamePart, Role
from spacy_structpred.tasks.coref.mentions.description import Referent

MALE, FEMALE, PERSON = Referent.MALE, Referent.FEMALE, Referent.PERSON

PRONOUNS = {
    MALE: PERSONAL["male"],
    FEMALE: PERSONAL["female"],
    Referent.THING: PERSONAL["neuter"],
    Referent.SOMEONE | Referent.SEVERAL: PERSONAL["plural"] + " themself 'em em",
    PERSON: PERSONAL["speaker"] + " i. thou thee thy thine thyself yourself",
    PERSON | Referent.PEOPLE: """you your yours ye u ur ya who whom someone somebody anyone anybody
        everyone everybody nobody""",
    Referent.PEOPLE: PERSONAL["speakers"] + " yourselves 's",
    Referent.SEVERAL: "these those",
    Referent.THING | Referent.THINGS: "this that what something anything everything nothing",
}

ROLES: dict[int, str] = {
    Role.SPEAKER: PERSONAL["speaker"] + " i.",
    Role.HEARER: "you your yours yourself thou thee thy thine thyself",
    Role.NEEDS_NO_SUBJECT: """rain rains rained raining snow snows snowed snowing drizzle drizzles
        drizzled drizzling hailing thundering sunny cloudy rainy windy foggy o'clock midnight noon
        dusk""",
    Role.PRESENTS_CLAUSE: """seem seems seemed appear appears appeared turn turns turned happen
        happens happened follows followed transpires transpired emerges emerged occurs occurred
        matter matters mattered""",
    Role.MARKS_OBJECT: "to at of for from with after towards toward against like than next beside",
}
NAME_PARTS: dict[int, str] = {
    NamePart.PARTICLE: " ".join(sorted(names.PARTICLES)),
    NamePart.SUFFIX: "jr jr. junior sr sr. senior esq esq.",
}

GENDERS = {"male": MALE, "female": FEMALE, "": PERSON}
# A title with one of these is also written with a full stop.
LONGEST_ABBREVIATION = 5

# Where WordNet's senses mislead, or its definitions hide a gender.
NOUNS = {
    MALE: """guy dude bloke chap lad fellow sir mister lord dad daddy papa pa groom friar abbot
        sultan emperor tsar czar pope knight squire earl duke baron marquis viscount butler valet
        landlord headmaster schoolmaster cowboy fiance fiancé godfather widower""",
    FEMALE: """mum mom mummy mommy mama mamma ma madam miss maid maiden gal lass nanny matron abbess
        goddess bride fiancee fiancée godmother heroine""",
    PERSON: """chairman freshman ombudsman spokesman layman shaman human german roman witness
        eyewitness highness tomboy hero master heir peer waiter actor""",
    PERSON | Referent.THING: """baby child infant kid creature soul figure one other character
        source voice head chair host star model""",
    Referent.PEOPLE: "people folk folks police clergy personnel",
    Referent.THING | Referent.SEVERAL: """lot number couple pair bunch majority minority rest half
        third quarter percent part portion kind sort type variety range series set handful dozen
        plenty total list collection species data media""",
}

# Each line has a name, and then its short forms.
NICKNAMES = """
    abigail abby; abraham abe; albert al bert bertie; alexander alex alec sandy; alexandra alex
    alfred alf alfie fred; amanda mandy; andrew andy drew; ann annie nan nancy; anne annie nan nancy
    anthony tony; arthur art; barbara barb babs; benjamin ben benny; bernard bernie
    caroline carrie; catherine cathy kate katie kitty; charles charlie charley chuck
    charlotte lottie; christine chris; christopher chris kit; daniel dan danny; david dave davy
    deborah deb debbie; donald don; dorothea dodo dolly; dorothy dolly dot dottie; douglas doug
    edmund ed ned; edward ed eddie ned ted teddy; eleanor ellie nell nelly; ellen nell nellie nelly
    elizabeth bess bessie bessy beth betsy betty eliza libby liz lizzie lizzy; eugene gene
    frances fanny fran; francis frank; frederick fred freddie freddy; geoffrey geoff
    gerald gerry jerry; gertrude gertie trudy; gilbert gil; gregory greg; harold hal harry
    harriet hattie; henrietta hetty; henry hal hank harry; herbert bert herb; isabella bella
    jacob jake; james jamie jim jimmy; jeffrey jeff; jennifer jen jenny; jessica jess jessie
    john jack johnny; jonathan jon; joseph joe joey; josephine jo josie; joshua josh
    judith judy; katherine kate kathy katie kitty; kenneth ken kenny; kimberly kim
    laurence larry laurie; lawrence larry; leonard len lenny; margaret madge maggie meg peg peggy
    martha mattie patty; mary molly polly; matthew matt; michael mick mickey mike
    nathaniel nat nate; nicholas nick; oliver ollie; pamela pam; patricia pat patty trish
    patrick paddy pat; peter pete; philip phil pip; raymond ray; rebecca becky
    richard dick rich rick; robert bob bobby rob robbie; ronald ron ronnie; samantha sam
    samuel sam sammy; sarah sadie sally; sophia sophy; stephen steve; steven steve
    susan sue susie; theodore ted teddy theo; thomas tom tommy; timothy tim; victoria vicky
    virginia ginny; walter walt; william bill billy will willie willy; zachary zach
"""
