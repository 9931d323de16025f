#include "vectorize/wfv/memory/shuffles.h"

#include "target/cost/classify.h"

#include <string.h>

int lanes_per_register(const Widener *widener)
{
    return MIN(widener->width, widener->machine->lanes);
}

bool may_be_packed(const Widener *widener, int bytes)
{
    const int lanes = widener->machine->lanes;
    // Without lanes, elements that fill no word are better accessed one by one.
    const bool are_enough =
        lanes > 1 ? widener->width > lanes : widener->width * bytes >= (int)sizeof(uint32_t);
    return widener->machine->packed && bytes < (int)sizeof(uint32_t) && are_enough &&
           analysis_enabled(widener->analysis, PASS_PACK_LANES);
}

static int length_of(LLVMValueRef vector)
{
    return ir_element_count(LLVMTypeOf(vector));
}

LLVMValueRef shuffle_pair(LLVMBuilderRef builder, LLVMValueRef left, LLVMValueRef right,
                          const int32_t *picks, int count)
{
    LLVMTypeRef i32 = ir_builder_int_type(builder, 32);
    LLVMValueRef indices[WFV_MAX_WIDTH];
    for (int i = 0; i < count; i++)
        indices[i] = picks[i] == NO_ELEMENT ? LLVMGetPoison(i32) : ir_constant(i32, picks[i]);
    return LLVMBuildShuffleVector(builder, left, right ? right : LLVMGetPoison(LLVMTypeOf(left)),
                                  LLVMConstVector(indices, count), "");
}

LLVMValueRef shuffle_slice(LLVMBuilderRef builder, LLVMValueRef vector, int first, int count)
{
    if (count == length_of(vector))
        return vector;
    int32_t picks[WFV_MAX_WIDTH];
    for (int i = 0; i < count; i++)
        picks[i] = first + i;
    return shuffle_pair(builder, vector, NULL, picks, count);
}

LLVMValueRef shuffle_join(LLVMBuilderRef builder, const LLVMValueRef *parts, int count)
{
    if (count == 1)
        return parts[0];
    LLVMValueRef low = shuffle_join(builder, parts, count / 2);
    LLVMValueRef high = shuffle_join(builder, parts + count / 2, count / 2);
    int32_t picks[WFV_MAX_WIDTH];
    for (int i = 0; i < 2 * length_of(low); i++)
        picks[i] = i;
    return shuffle_pair(builder, low, high, picks, 2 * length_of(low));
}

// Fills one register by merging in the registers that hold its elements, one at a time.
static LLVMValueRef gather_register(LLVMBuilderRef builder, const LLVMValueRef *sources,
                                    const int32_t *picks, int lanes)
{
    int length = length_of(sources[0]);
    LLVMValueRef merged = NULL;
    int32_t places[WFV_MAX_WIDTH]; // in `merged`
    for (int i = 0; i < lanes; i++)
        places[i] = NO_ELEMENT;
    for (int first = 0; first < lanes; first++) {
        if (picks[first] == NO_ELEMENT || places[first] != NO_ELEMENT)
            continue;
        int start = picks[first] / lanes * lanes;
        LLVMValueRef source =
            shuffle_slice(builder, sources[start / length], start % length, lanes);
        for (int i = first; i < lanes; i++)
            if (picks[i] >= start && picks[i] < start + lanes)
                places[i] = picks[i] - start + (merged ? lanes : 0);
        if (!merged) {
            merged = source;
            continue;
        }
        merged = shuffle_pair(builder, merged, source, places, lanes);
        for (int i = 0; i < lanes; i++)
            places[i] = places[i] == NO_ELEMENT ? NO_ELEMENT : i;
    }
    if (!merged)
        merged = shuffle_slice(builder, sources[0], 0, lanes);
    return shuffle_pair(builder, merged, NULL, places, lanes);
}

LLVMValueRef shuffle_gather(const Widener *widener, const LLVMValueRef *sources,
                            const int32_t *picks, int count)
{
    // Packing finds its own way from the elements to their registers, if it sees whole vectors.
    const int bits = type_element_bits(LLVMTypeOf(sources[0]));
    const bool is_whole = count == length_of(sources[0]) && count == widener->width &&
                          may_be_packed(widener, bits / 8);
    int lanes = is_whole ? count : lanes_per_register(widener);
    LLVMValueRef parts[WFV_MAX_WIDTH] = {0};
    for (int first = 0; first < count; first += lanes)
        parts[first / lanes] = gather_register(widener->builder, sources, picks + first, lanes);
    return shuffle_join(widener->builder, parts, count / lanes);
}

static bool is_power_of_two(int number)
{
    return (number & (number - 1)) == 0;
}

void shuffle_unzip(const Widener *widener, LLVMValueRef *vectors, int span)
{
    LLVMValueRef old[MAX_SPAN];
    memcpy((void *)old, (const void *)vectors, span * sizeof(LLVMValueRef));
    for (int odd = 0; odd < 2; odd++) {
        int32_t picks[WFV_MAX_WIDTH];
        for (int i = 0; i < widener->width; i++)
            picks[i] = 2 * i + odd;
        for (int pair = 0; pair < span / 2; pair++)
            vectors[odd * span / 2 + pair] = shuffle_pair(widener->builder, old[2 * pair],
                                                          old[2 * pair + 1], picks, widener->width);
    }
}

static void zip(const Widener *widener, LLVMValueRef *vectors, int span)
{
    LLVMValueRef old[MAX_SPAN];
    memcpy((void *)old, (const void *)vectors, span * sizeof(LLVMValueRef));
    for (int high = 0; high < 2; high++) {
        int32_t picks[WFV_MAX_WIDTH];
        for (int i = 0; i < widener->width; i++)
            picks[i] = i % 2 * widener->width + (high * widener->width + i) / 2;
        for (int pair = 0; pair < span / 2; pair++)
            vectors[2 * pair + high] = shuffle_pair(widener->builder, old[pair],
                                                    old[span / 2 + pair], picks, widener->width);
    }
}

static void transpose(const Widener *widener, LLVMValueRef *vectors, int span, bool to_lanes)
{
    if (is_power_of_two(span)) {
        for (int done = 1; done < span; done *= 2)
            (to_lanes ? shuffle_unzip : zip)(widener, vectors, span);
        return;
    }
    LLVMValueRef old[MAX_SPAN];
    memcpy((void *)old, (const void *)vectors, span * sizeof(LLVMValueRef));
    int width = widener->width;
    for (int vector = 0; vector < span; vector++) {
        int32_t picks[WFV_MAX_WIDTH];
        for (int i = 0; i < width; i++) {
            int place = vector * width + i;
            picks[i] = to_lanes ? i * span + vector : place % span * width + place / span;
            if (LLVMIsUndef(old[picks[i] / width]))
                picks[i] = NO_ELEMENT;
        }
        vectors[vector] = shuffle_gather(widener, old, picks, width);
    }
}

void shuffle_to_lane_order(const Widener *widener, LLVMValueRef *vectors, int span)
{
    transpose(widener, vectors, span, true);
}

void shuffle_to_memory_order(const Widener *widener, LLVMValueRef *vectors, int span)
{
    transpose(widener, vectors, span, false);
}

int shuffle_count(int span, int used)
{
    int separately = used * (span - 1);
    return is_power_of_two(span) ? MIN(separately, span * __builtin_ctz(span)) : separately;
}
