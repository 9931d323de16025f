// generate-operations SEED COUNT FILE: writes random [operation] sections to FILE, and prints a C
// program that holds their expressions in several settings, and near misses of them. The program
// has no undefined behaviour, so that a host's compiler gives the right output.
#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_NODES = 64, NEAR_MISSES = 2 };

// From INT32 on, C's usual conversions take the later of two.
typedef enum Type { INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64, TYPES } Type;

static const char *const type_names[] = {"int8_t",  "uint8_t",  "int16_t", "uint16_t",
                                         "int32_t", "uint32_t", "int64_t", "uint64_t"};

// A near miss replaces a kind by its neighbour, the number with the lowest bit turned.
typedef enum Kind {
    ADD,
    SUB,
    AND,
    OR,
    XOR,
    MUL,
    SHL,
    SHR,
    LESS,
    AT_MOST,
    EQUAL,
    UNEQUAL,
    LEAST,
    MOST, // of two
    ABS,
    NOT,
    CLZ,
    POPCOUNT,
    CAST, // of one
    CHOICE,
    SOURCE,
    CONSTANT,
} Kind;

static const char *const spellings[] = {
    "+",  "-",  "&",  "|",   "^",   "*",   "<<", ">>",  "<",
    "<=", "==", "!=", "min", "max", "abs", "~",  "clz", "popcount"};

typedef struct Node {
    Kind kind;
    int operands[3];
    int value; // a constant, a source or the type of a cast
} Node;

// The last node is the result.
typedef struct Tree {
    int count;
    Node nodes[MAX_NODES];
} Tree;

static int pick(GRand *random, int choices)
{
    return g_rand_int_range(random, 0, choices);
}

static int add(Tree *tree, Node node)
{
    tree->nodes[tree->count] = node;
    return tree->count++;
}

static int add_constant(Tree *tree, GRand *random)
{
    static const int usual[] = {1, 2, 7, 127, -128, 255, 256, 32767, -32768, 65535, 0x55555555, -1};
    const int choice = pick(random, G_N_ELEMENTS(usual) + 2);
    return add(tree, (Node){CONSTANT, .value = choice < (int)G_N_ELEMENTS(usual)
                                                   ? usual[choice]
                                                   : pick(random, 1 << 30)});
}

// An expression of `size` operators.
static int grow(Tree *tree, GRand *random, int size)
{
    static const Kind kinds[] = {ADD, ADD, ADD,      SUB,  SUB,  AND,   OR,    XOR,  XOR,
                                 MUL, SHL, SHR,      SHR,  LESS, EQUAL, LEAST, MOST, ABS,
                                 NOT, CLZ, POPCOUNT, CAST, CAST, CAST,  CHOICE};
    if (size == 0)
        return add(tree, (Node){SOURCE, .value = pick(random, 3)});
    Node node = {.kind = kinds[pick(random, G_N_ELEMENTS(kinds))], .value = pick(random, TYPES)};
    if (node.kind == CHOICE) {
        const int left = grow(tree, random, 0),
                  right = pick(random, 2) ? grow(tree, random, 0) : add_constant(tree, random);
        node.operands[2] = add(tree, (Node){LESS, .operands = {left, right}});
    }
    const bool is_binary = node.kind < ABS || node.kind == CHOICE;
    const bool shifts = node.kind == SHL || node.kind == SHR;
    const bool has_constant = is_binary && pick(random, 4) < (shifts ? 3 : 1);
    const int second_size = is_binary && !has_constant ? pick(random, size) : 0;
    node.operands[0] = grow(tree, random, size - 1 - second_size);
    if (has_constant)
        node.operands[1] = shifts ? add(tree, (Node){CONSTANT, .value = 1 + pick(random, 31)})
                                  : add_constant(tree, random);
    else if (is_binary)
        node.operands[1] = grow(tree, random, second_size);
    return add(tree, node);
}

static Tree near_miss(Tree tree, GRand *random)
{
    Node *node = &tree.nodes[pick(random, tree.count)];
    if (node->kind == SOURCE)
        node->value = (node->value + 1) % 3;
    else if (node->kind == CONSTANT || node->kind == CAST)
        node->value ^= 1;
    else
        node->kind = node->kind == CHOICE ? ADD : (Kind)(node->kind ^ 1);
    return tree;
}

// After C's promotions.
static Type type_of(const Tree *tree, int index)
{
    const Node *node = &tree->nodes[index];
    const Kind kind = node->kind;
    if (kind == CAST)
        return MAX((Type)node->value, INT32);
    if (kind >= SOURCE || (kind >= LESS && kind <= UNEQUAL) || kind == CLZ || kind == POPCOUNT)
        return INT32;
    const Type first = type_of(tree, node->operands[0]);
    return kind == SHL || kind == SHR || kind == ABS || kind == NOT
               ? first
               : MAX(first, type_of(tree, node->operands[1]));
}

// In C, signed arithmetic goes through the unsigned type, and a shift's count is masked.
static char *binary_text(const Tree *tree, int index, const char *x, const char *y, bool in_c)
{
    const Node *node = &tree->nodes[index];
    const Type type = type_of(tree, index);
    const char *name = type_names[type], *wrapping = type_names[type | 1],
               *sign = spellings[node->kind];
    if (!in_c || (node->kind >= LESS && node->kind <= UNEQUAL))
        return g_strdup_printf("(%s %s %s)", x, sign, y);
    if (node->kind == SHL || node->kind == SHR)
        return g_strdup_printf("((%s)((%s)%s %s (%s & %d)))", name,
                               node->kind == SHL ? wrapping : name, x, sign, y,
                               type < INT64 ? 31 : 63);
    return g_strdup_printf("((%s)((%s)%s %s (%s)%s))", name, wrapping, x, sign, wrapping, y);
}

static char *text_of(const Tree *tree, int index, bool in_c)
{
    const Node *node = &tree->nodes[index];
    const Kind kind = node->kind;
    if (kind >= SOURCE)
        return kind == SOURCE ? g_strdup_printf("%c", 'a' + node->value)
                              : g_strdup_printf("(%d)", node->value);
    g_autofree char *x = text_of(tree, node->operands[0], in_c);
    g_autofree char *y =
        kind < ABS || kind == CHOICE ? text_of(tree, node->operands[1], in_c) : NULL;
    g_autofree char *test = kind == CHOICE ? text_of(tree, node->operands[2], in_c) : NULL;
    if (kind == CHOICE)
        return g_strdup_printf("(%s ? %s : %s)", test, x, y);
    if (kind == CAST)
        return g_strdup_printf("((%s)%s)", type_names[node->value], x);
    if (kind < LEAST)
        return binary_text(tree, index, x, y, in_c);
    // The functions of functions.h are named for their type.
    const Type type = y ? type_of(tree, index) : type_of(tree, node->operands[0]);
    const bool is_typed = in_c && kind != NOT;
    return g_strdup_printf("%s%s%s(%s%s%s)", spellings[kind], is_typed ? "_" : "",
                           is_typed ? type_names[type] : "", x, y ? ", " : "", y ? y : "");
}

static void print_function(const char *name, int number, const Tree *tree)
{
    g_autofree char *text = text_of(tree, tree->count - 1, true);
    printf("FUNCTION(%s%d, %s)\n", name, number, text);
}

static void write_operation(FILE *machine, int number, const Tree *tree, GRand *random)
{
    static const char *const timings[] = {
        "", "", "unit = mul\nlatency = 1\n", "latency = 2\n", "unit = own\n", "lanes = no\n"};
    g_autofree char *text = text_of(tree, tree->count - 1, false);
    fprintf(machine, "[operation op%d]\ncomputes = %s\nwarn = no\n%s", number, text,
            timings[pick(random, G_N_ELEMENTS(timings))]);
    int last = 0;
    for (int index = 0; index < tree->count; index++)
        if (tree->nodes[index].kind == SOURCE)
            last = MAX(last, tree->nodes[index].value);
    printf("#ifdef __op_op%d\nFUNCTION(named%d, __op_op%d(%.*s))\n#else\nFUNCTION(named%d, "
           "exact%d(a, b, c))\n#endif\n",
           number, number, number, 1 + 3 * last, "a, b, c", number, number);
}

int main(int argc, char **argv)
{
    FILE *machine = argc == 4 ? fopen(argv[3], "we") : NULL;
    if (!machine) {
        fputs("usage: generate-operations SEED COUNT FILE\n", stderr);
        return 2;
    }
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)strtoul(argv[1], NULL, 10));
    const int count = (int)strtol(argv[2], NULL, 10);
    fprintf(machine, "[unit own]\nslots = 0\nlatency = 2\nbusy = %d\n", 1 + pick(random, 2));
    for (int number = 0; number < count; number++) {
        Tree tree = {0};
        grow(&tree, random, 2 + pick(random, 7));
        print_function("exact", number, &tree);
        write_operation(machine, number, &tree, random);
        for (int miss = 0; miss < NEAR_MISSES; miss++) {
            const Tree other = near_miss(tree, random);
            print_function(miss ? "far" : "near", number, &other);
        }
        printf("SETTINGS(%d)\n", number);
    }
    printf("int main(void)\n{\n    fill(%s);\n", argv[1]);
    for (int number = 0; number < count; number++)
        printf("    CHECK(%d);\n", number);
    puts("}");
    return fclose(machine) != 0;
}
