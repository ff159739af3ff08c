"""The ten main characters of three novels, and their names. The lists are model-labelled.

A name that two characters bear, such as Miss Bennet or Charles, is nobody's.
"""

Cast = list[list[str]]


def _cast(lines: str) -> Cast:
    return [line.strip().split(", ") for line in lines.strip().splitlines()]


CASTS = {
    "1342_pride_and_prejudice": _cast("""
        Elizabeth, Lizzy, Eliza, Elizabeth Bennet, Miss Elizabeth, Miss Elizabeth Bennet, Miss Eliza
        Mr. Darcy, Darcy, Fitzwilliam Darcy
        Jane, Jane Bennet, Miss Jane Bennet
        Mr. Bingley, Bingley
        Mr. Wickham, Wickham, George Wickham
        Lydia, Miss Lydia, Lydia Bennet, Miss Lydia Bennet, Mrs. Wickham
        Mrs. Bennet
        Mr. Collins, William Collins
        Lady Catherine, Lady Catherine de Bourgh
        Charlotte, Charlotte Lucas, Miss Lucas, Mrs. Collins
    """),
    "105_persuasion": _cast("""
        Anne, Anne Elliot, Miss Anne, Miss Anne Elliot
        Captain Wentworth, Frederick, Frederick Wentworth, Captain Frederick Wentworth
        Mr Elliot, William Walter Elliot
        Lady Russell
        Mary, Mrs Charles, Mrs Charles Musgrove
        Sir Walter, Sir Walter Elliot
        Louisa, Louisa Musgrove, Miss Louisa
        Elizabeth
        Henrietta
        Captain Benwick, Benwick, James Benwick
    """),
    "45_anne_of_green_gables": _cast("""
        Anne, Anne Shirley
        Marilla, Marilla Cuthbert, Miss Cuthbert
        Diana, Diana Barry
        Matthew, Matthew Cuthbert, Mr. Cuthbert
        Mrs. Lynde, Mrs. Rachel, Rachel, Mrs. Rachel Lynde, Rachel Lynde
        Gilbert, Gilbert Blythe, Gil
        Jane, Jane Andrews
        Ruby Gillis, Ruby
        Josie Pye, Josie
        Mrs. Allan
    """),
}
