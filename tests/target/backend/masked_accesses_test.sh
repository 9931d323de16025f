# What inactive lanes of an extended load give, and the order of a scatter's lanes.
source "$(dirname "$0")/../../harness/checks.sh"

cat >masked.ll <<'END'
define void @load(ptr %bytes, ptr %words, ptr %out) {
  %given = load <4 x i32>, ptr %words, align 4
  %narrow = trunc <4 x i32> %given to <4 x i8>
  %mask = icmp eq <4 x i32> %given, zeroinitializer
  %loaded = call <4 x i8> @llvm.masked.load(ptr %bytes, <4 x i1> %mask, <4 x i8> %narrow)
  store <4 x i8> %loaded, ptr %bytes, align 1
  %wide = EXTEND <4 x i8> %loaded to <4 x i32>
  store <4 x i32> %wide, ptr %out, align 4
  ret void
}
define void @load_wide(ptr %words, ptr %out) {
  %given = load <4 x i32>, ptr %words, align 4
  %mask = icmp slt <4 x i32> %given, zeroinitializer
  %loaded = call <4 x i32> @llvm.masked.load(ptr align 4 %out, <4 x i1> %mask, <4 x i32> zeroinitializer)
  %wide = EXTEND <4 x i32> %loaded to <4 x i64>
  store <4 x i64> %wide, ptr %out, align 4
  ret void
}
define void @scatter(ptr %words, ptr %out) {
  %indices = load <2 x i32>, ptr %words, align 4
  %places = getelementptr i32, ptr %out, <2 x i32> %indices
  call void @llvm.masked.scatter(<2 x i64> <i64 u0x200000001, i64 u0x400000003>, <2 x ptr> align 4 %places, <2 x i1> splat (i1 true))
  ret void
}
END
cat >main.c <<'END'
#include <stdio.h>
void load(char *bytes, int *words, int *out), load_wide(int *words, int *out), scatter(int *, int *);
int main(void)
{
    int words[4] = {0, 1, 0x1234, -2}, out[8];
    load((char[]){-9, 0, 0, 0}, words, out);
    printf("%d %d %d %d, ", out[0], out[1], out[2], out[3]);
    load_wide(words, out);
    printf("%d %d, ", out[6], out[7]);
    scatter(words, out);
    printf("%d %d %d\n", out[0], out[1], out[2]);
}
END
declare -A expected=([zext]="247 1 52 254, 254 0, 1 3 4" [sext]="-9 1 52 -2, -2 -1, 1 3 4")
for extension in zext sext; do
    sed "s/EXTEND/$extension/" masked.ll >$extension.ll
    for level in -O1 -O2; do
        slotwise cc --machine urisc-simd $level $extension.ll main.c -o masked.elf
        expect_equal "$(slotwise run -q masked.elf)" "${expected[$extension]}" "$extension at $level"
    done
done
