#include "target/match/circuit.h"

#include <ccadical.h>

enum { UNSATISFIABLE = 20 };

static guint hash_key(gconstpointer key)
{
    return (guint)(GPOINTER_TO_SIZE(key) * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

Netlist circuit_create(void)
{
    Netlist circuit = {.known = g_hash_table_new(hash_key, NULL)};
    circuit_input(&circuit, 0); // the constant
    return circuit;
}

void circuit_free(Netlist *circuit)
{
    ARRAY_FREE(&circuit->gates);
    g_hash_table_unref(circuit->known);
}

Wire circuit_input(Netlist *circuit, uint64_t pattern)
{
    ARRAY_PUSH(&circuit->gates, (Gate){.kind = GATE_INPUT, .pattern = pattern});
    return 2 * (Wire)(circuit->gates.count - 1);
}

static Wire add_gate(Netlist *circuit, GateKind kind, Wire one, Wire other)
{
    const uint64_t x = circuit_pattern(circuit, one), y = circuit_pattern(circuit, other);
    const Gate gate = {kind, MIN(one, other), MAX(one, other), kind == GATE_AND ? x & y : x ^ y};
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GLib's keys are pointers
    void *key = GSIZE_TO_POINTER((uint64_t)gate.left << 33 | (uint64_t)gate.right << 1 |
                                 (kind == GATE_XOR));
    int number = GPOINTER_TO_INT(g_hash_table_lookup(circuit->known, key));
    if (number == 0) {
        number = circuit->gates.count;
        ARRAY_PUSH(&circuit->gates, gate);
        g_hash_table_insert(circuit->known, key, GINT_TO_POINTER(number));
    }
    return 2 * (Wire)number;
}

Wire circuit_and(Netlist *circuit, Wire left, Wire right)
{
    if (left == WIRE_FALSE || right == WIRE_FALSE || left == wire_not(right))
        return WIRE_FALSE;
    if (left == WIRE_TRUE || right == WIRE_TRUE || left == right)
        return MAX(left, right);
    return add_gate(circuit, GATE_AND, left, right);
}

Wire circuit_or(Netlist *circuit, Wire left, Wire right)
{
    return wire_not(circuit_and(circuit, wire_not(left), wire_not(right)));
}

Wire circuit_xor(Netlist *circuit, Wire left, Wire right)
{
    if (MIN(left, right) <= WIRE_TRUE || left / 2 == right / 2)
        return left ^ right;
    return add_gate(circuit, GATE_XOR, left & ~1u, right & ~1u) ^ ((left ^ right) & 1);
}

Wire circuit_choose(Netlist *circuit, Wire condition, Wire if_true, Wire if_false)
{
    if (if_true == if_false)
        return if_true;
    const Wire taken = circuit_and(circuit, condition, if_true);
    return circuit_or(circuit, taken, circuit_and(circuit, wire_not(condition), if_false));
}

// `variables` has one for each gate that the question depends on.
static int literal_of(const int *variables, Wire wire)
{
    return wire & 1 ? -variables[wire / 2] : variables[wire / 2];
}

// `third` may be 0.
static void add_clause(CCaDiCaL *solver, int first, int second, int third)
{
    ccadical_add(solver, first);
    ccadical_add(solver, second);
    if (third)
        ccadical_add(solver, third);
    ccadical_add(solver, 0);
}

static void add_clauses(CCaDiCaL *solver, GateKind kind, int out, int left, int right)
{
    if (kind == GATE_AND) {
        add_clause(solver, -out, left, 0);
        add_clause(solver, -out, right, 0);
        add_clause(solver, out, -left, -right);
        return;
    }
    add_clause(solver, -out, left, right);
    add_clause(solver, -out, -left, -right);
    add_clause(solver, out, -left, right);
    add_clause(solver, out, left, -right);
}

bool circuit_is_never(const Netlist *circuit, Wire wire, int conflicts)
{
    if (wire <= WIRE_TRUE || conflicts == 0)
        return wire == WIRE_FALSE;
    CCaDiCaL *solver = ccadical_init();
    ccadical_set_option(solver, "quiet", 1);
    g_autofree int *variables = g_new0(int, circuit->gates.count);
    int count = 0;
    variables[wire / 2] = ++count;
    for (int number = (int)(wire / 2); number > 0; number--) {
        const Gate *gate = &circuit->gates.items[number];
        if (!variables[number] || gate->kind == GATE_INPUT)
            continue;
        if (!variables[gate->left / 2])
            variables[gate->left / 2] = ++count;
        if (!variables[gate->right / 2])
            variables[gate->right / 2] = ++count;
        add_clauses(solver, gate->kind, variables[number], literal_of(variables, gate->left),
                    literal_of(variables, gate->right));
    }
    ccadical_add(solver, literal_of(variables, wire));
    ccadical_add(solver, 0);
    ccadical_limit(solver, "conflicts", conflicts);
    const bool is_never = ccadical_solve(solver) == UNSATISFIABLE;
    ccadical_release(solver);
    return is_never;
}
