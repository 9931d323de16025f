// Clauses for CaDiCaL, with constants folded away and a counter for "at most".
#pragma once

#include "sched/schedulers/exact.h"

#include <ccadical.h>

typedef int Literal; // a variable or its negation
enum { LITERAL_TRUE = 1, LITERAL_FALSE = -1 };

typedef struct Formula {
    CCaDiCaL *solver;
    int variables;
} Formula;

Formula formula_create(void);
void formula_free(Formula *formula);

// The first of `count` new variables.
Literal formula_variables(Formula *formula, int count);

void formula_clause(Formula *formula, const Literal *literals, int count);
#define FORMULA_CLAUSE(formula, ...)                                                               \
    formula_clause(formula, (const Literal[]){__VA_ARGS__},                                        \
                   (int)(sizeof((const Literal[]){__VA_ARGS__}) / sizeof(Literal)))

void formula_at_most(Formula *formula, const Literal *literals, int count, int most);

ExactAnswer formula_solve(Formula *formula, int conflicts);
bool formula_holds(const Formula *formula, Literal literal);
