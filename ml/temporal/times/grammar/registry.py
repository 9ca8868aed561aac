"""The one grammar to which every module of this package adds."""

from ml.temporal.times.patterns import Grammar

GRAMMAR = Grammar()
rule = GRAMMAR.rule
table = GRAMMAR.table
synonyms = GRAMMAR.synonyms
include = GRAMMAR.include

include("point", "date")
include("time", "point")
