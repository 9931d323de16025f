#include "sched/schedulers/formula.h"

enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };

Formula formula_create(void)
{
    const Formula formula = {ccadical_init(), LITERAL_TRUE};
    ccadical_set_option(formula.solver, "quiet", 1);
    ccadical_add(formula.solver, LITERAL_TRUE);
    ccadical_add(formula.solver, 0);
    return formula;
}

void formula_free(Formula *formula)
{
    ccadical_release(formula->solver);
}

Literal formula_variables(Formula *formula, int count)
{
    formula->variables += count;
    return formula->variables - count + 1;
}

void formula_clause(Formula *formula, const Literal *literals, int count)
{
    for (int i = 0; i < count; i++)
        if (literals[i] == LITERAL_TRUE)
            return;
    for (int i = 0; i < count; i++)
        if (literals[i] != LITERAL_FALSE)
            ccadical_add(formula->solver, literals[i]);
    ccadical_add(formula->solver, 0);
}

// Sinz's sequential counter: `seen + n` holds if more than n of the literals so far do.
void formula_at_most(Formula *formula, const Literal *literals, int count, int most)
{
    Literal seen = 0;
    for (int i = 0; i < count && count > most; i++) {
        if (most == 0) {
            FORMULA_CLAUSE(formula, -literals[i]);
            continue;
        }
        const Literal next = formula_variables(formula, most);
        FORMULA_CLAUSE(formula, -literals[i], next);
        for (int n = 0; seen && n < most; n++) {
            FORMULA_CLAUSE(formula, -(seen + n), next + n);
            FORMULA_CLAUSE(formula, -literals[i], -(seen + n),
                           n + 1 < most ? next + n + 1 : LITERAL_FALSE);
        }
        seen = next;
    }
}

ExactAnswer formula_solve(Formula *formula, int conflicts)
{
    ccadical_limit(formula->solver, "conflicts", conflicts);
    const int result = ccadical_solve(formula->solver);
    if (result == SATISFIABLE)
        return EXACT_FOUND;
    return result == UNSATISFIABLE ? EXACT_IMPOSSIBLE : EXACT_UNKNOWN;
}

bool formula_holds(const Formula *formula, Literal literal)
{
    return (ccadical_val(formula->solver, literal < 0 ? -literal : literal) > 0) == (literal > 0);
}
