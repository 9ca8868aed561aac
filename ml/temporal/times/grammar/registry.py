"""The one grammar to which every module of this package adds."""

from ml.temporal.times.patterns import Grammar

GRAMMAR = Grammar()
rule, table, include = GRAMMAR.rule, GRAMMAR.table, GRAMMAR.include

include("point", "date")
include("time", "point")
