"""The closed classes of English words that coreference must know."""

from spacy_structpred.tasks.coref.knowledge import NamePart, Referent, Role

MALE, FEMALE, PERSON = Referent.MALE, Referent.FEMALE, Referent.PERSON

PRONOUNS = {
    MALE: "he him his himself",
    FEMALE: "she her hers herself",
    Referent.THING: "it its itself",
    Referent.SOMEONE | Referent.SEVERAL: "they them their theirs themselves themself 'em em",
    PERSON: "i i. me my mine myself thou thee thy thine thyself yourself",
    PERSON | Referent.PEOPLE: """you your yours ye u ur ya who whom someone somebody anyone anybody
        everyone everybody nobody""",
    Referent.PEOPLE: "we us our ours ourselves yourselves 's",
    Referent.SEVERAL: "these those",
    Referent.THING | Referent.THINGS: "this that what something anything everything nothing",
}

ROLES: dict[int, str] = {
    Role.SPEAKER: "i i. me my mine myself",
    Role.HEARER: "you your yours yourself thou thee thy thine thyself",
    Role.NEEDS_NO_SUBJECT: """rain rains rained raining snow snows snowed snowing drizzle drizzles
        drizzled drizzling hailing thundering sunny cloudy rainy windy foggy o'clock midnight noon
        dusk""",
    Role.PRESENTS_CLAUSE: """seem seems seemed appear appears appeared turn turns turned happen
        happens happened follows followed transpires transpired emerges emerged occurs occurred
        matter matters mattered""",
    Role.MARKS_OBJECT: "to at of for from with after towards toward against like than",
}
NAME_PARTS: dict[int, str] = {
    NamePart.PARTICLE: "de del della der den di du da dos la le van von bin ibn al el",
    NamePart.SUFFIX: "jr jr. junior sr sr. senior esq esq.",
}

# The titles on one line are one title. Those on two lines never belong to one person.
MAIDEN_TITLES = "miss mademoiselle mlle signorina señorita fräulein"
PLAIN_TITLES = "mr mister monsieur signor señor herr"
DISTINCT_TITLES = [
    (FEMALE, "mrs missus madame madam mme signora señora frau"),
    (MALE, "master"),
    (MALE, "sir"),
    (MALE, "lord"),
    (FEMALE, "lady"),
    (FEMALE, "dame"),
    (PERSON, "dr doctor prof professor"),
    (PERSON, "capt captain"),
    (PERSON, "col colonel"),
    (PERSON, "maj major"),
    (PERSON, "gen general"),
    (PERSON, "adm admiral"),
    (PERSON, "lt lieut lieutenant"),
    (PERSON, "sgt sergeant"),
    (PERSON, "cpl corporal"),
]
OPEN_TITLES = {
    MALE: """king prince emperor duke earl count baron marquis viscount tsar czar sultan sheikh
        pope cardinal father brother friar uncle grandfather grandpa papa squire don""",
    FEMALE: """ms queen princess empress duchess countess baroness marchioness viscountess mother
        sister aunt auntie aunty grandmother grandma granny mamma widow mistress doña""",
    PERSON: """president senator sen governor gov mayor minister chancellor secretary ambassador
        representative rep congressman congresswoman councillor chairman chairwoman commissioner
        judge justice reverend rev bishop archbishop pastor rabbi imam inspector detective officer
        constable sheriff commander coach nurse cousin hon""",
}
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
