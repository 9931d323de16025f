# Prints a random C program of loops over 8-bit and 16-bit arrays, with the idioms of signal
# processing and near misses of them. It prints a checksum after each loop.

function random(limit) { state = state * 16807 % 2147483647; return int(state / 7) % limit }
function pick(list,    items) { return items[1 + random(split(list, items, " "))] }

function constant() {
    return pick("0 1 -1 2 3 7 16 64 127 128 -128 255 256 -255 1000 32767 32768 -32768 65535")
}

# A loop keeps to a few types and one stride, as real ones do.
function element(    offset) {
    offset = random(3) == 0 ? random(9) : random(stride)
    return pick(types) random(2) "[" stride " * i + " offset tap "]"
}

function leaf(    kind) {
    kind = random(12)
    if (kind == 0) return "(" constant() ")"
    if (kind == 1) return pick(types) "1[" random(8) tap "]"
    if (kind == 2 && values > 0) return "v" random(values)
    return element()
}

function clamp(value,    bounds) {
    split(pick("0:255 -128:127 -32768:32767 0:65535 0:127 16:235 -100:1000 0:256 -129:127"), bounds, ":")
    return "clamp(" value ", " bounds[1] ", " bounds[2] ")"
}

function products(count,    text, array, other, by_constants, i) {
    array = pick(types) "0"; other = pick(types) "1"; by_constants = random(3)
    for (i = 0; i < count; i++)
        text = text pick("+ + + -") " " array "[" stride " * i + " i tap "] * " \
               (by_constants == 0 ? "(" constant() ")" : by_constants == 1 ? other "[" i tap "]" \
                                  : other "[" stride " * i + " (random(4) ? i : count - 1 - i) tap "]") " "
    return "(0 " text ")"
}

function expression(depth,    kind, a, b) {
    if (depth == 0) return leaf()
    kind = random(20)
    a = expression(depth - 1); b = expression(random(depth))
    if (kind < 4) return "(" a " " pick("+ - * & | ^") " " b ")"
    if (kind < 6) return "(" a " " pick("<< >> >> >>") " " pick("1 2 4 7 8 9 15 16") ")"
    if (kind == 6) return "(" a " " pick("<< >>") " (" b " & " pick("3 7 15") "))"
    if (kind == 7) return pick("least greatest") "(" a ", " b ")"
    if (kind == 8) return "(" pick("u8 s8 u16 s16") ")" a
    if (kind == 9 && random(2)) return "absolute(" a " - " b ")"
    if (kind == 9) return "(" a " " pick("> >= <") " " b " ? " a " - " b " : " b " - " a ")"
    if (kind == 10) return "((" a " " pick("+ + -") " " b " + " pick("0 1 1 2") ") >> 1)"
    if (kind < 13) return clamp(a " " pick("+ - *") " " b)
    if (kind == 13) return "(" a " " pick("< <= == != > >=") " " b " ? " leaf() " : " leaf() ")"
    if (kind == 14) return "(" a " " pick("< == >=") " " b ")"
    if (kind == 15) return "(" a " " pick("/ / %") " " pick("3 7 10 255 256 1000") ")"
    if (kind == 16) return "(int)((" pick("int unsigned") ")(" a " * " b ") >> " pick("16 16 15 8") ")"
    if (kind == 17) {
        weight = "u80[" stride " * i]"
        return "((" a " * " weight " + " b " * (" pick("255 255 256 200") " - " weight ") + 127) / 255)"
    }
    return products(2 + random(4))
}

function statement(    kind, output, i) {
    kind = random(10)
    output = "out_" pick(types " " types " s32")
    if (kind < 2) {
        print "        const int v" values " = " expression(2) ";"
        values++
    } else if (kind < 4) {
        print "        " pick("sum+= sum+= sum-= bits^= bits|=") " " expression(1 + random(2)) ";"
    } else if (kind == 4) {
        print "        most = greatest(most, (" pick(types) ")" expression(1) ");"
    } else if (kind == 5) {
        print "        if (" leaf() " " pick("< > !=") " " leaf() ") " output "[i] = " expression(2) ";"
    } else if (kind == 6) {
        tap = " + k"
        print "        { int taps = 0; for (int k = 0; k < " pick("m m 3 4 8") "; k++) taps += " \
              (random(3) ? element() " * " leaf() : "absolute(" element() " - " leaf() ")") ";"
        tap = ""
        print "          " output "[i] = " clamp("taps >> " pick("0 7 15")) "; }"
    } else {
        for (i = 0; i < (kind == 7 ? stride : 1); i++)
            print "        " output "[" (kind == 7 ? stride : 1) " * i + " i "] = " expression(1 + random(3)) ";"
    }
}

BEGIN {
    state = seed * 7919 % 2147483646 + 1
    print "#include \"narrow.h\""
    for (loop = 0; loop < loops; loop++) {
        types = pick("u8 u8 s8 s16 s16 u16 u8,s8 u8,s16 s16,u16 s8,s16,u16"); gsub(",", " ", types)
        stride = pick("1 1 1 1 2 2 3 4"); values = 0
        print "__attribute__((noinline)) static int loop" loop "(int n, int m)\n{"
        print "    int sum = n, bits = 0, most = -40000;"
        print "    for (int i = 0; i < " pick("n n n 16 64") "; i++) {"
        for (count = 1 + random(3); count > 0; count--) statement()
        print "    }\n    return sum * 3 + bits * 5 + most;\n}"
    }
    print "int main(void)\n{\n    fill();"
    for (loop = 0; loop < loops; loop++)
        print "    report(loop" loop "(unknown(" 64 + random(70) "), unknown(" 1 + random(9) ")));"
    print "}"
}
