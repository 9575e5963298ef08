"""How much input is read. Each limit is far above real use, and passing one is refused at once."""

FILE_BYTES = 2_000_000  # of TeX or Markdown in one document, with all that it includes
NOTEBOOK_BYTES = 50_000_000  # a notebook also holds its pictures
FILES = 500
EXPANSION_PER_USE = 20_000  # tokens that one use of a macro may add
EXPANSION_PER_DOCUMENT = 100_000  # and besides that,
EXPANSION_PER_CHARACTER = 5  # for each character of its files,
EXPANSION_IN_ALL = 1_000_000  # up to this
NESTING = 40  # of brackets in a formula
GROUP_NESTING = 100  # of braces anywhere
PARTS = 500  # terms of a sum, factors of a product, items of a list, links of a chain
ERRORS = 200  # reported for one document
FORMULA_TOKENS = 20_000
TERM_SIZE = 50_000  # of a formula with its notation written out
DIGITS = 400  # of a number as typed
POWER_DIGITS = 100_000  # of a power or factorial of numbers
RUN = 20_000  # characters with no space or command among them
SENTENCE = 600  # words and formulas
REPEATS = 40  # adjectives of one noun, names in one list, and the like
PARSES = 50_000  # partial readings of one sentence
SCOPES = 100  # environments and list items, one inside another
