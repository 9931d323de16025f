// Takes the address of every function of C11's library but those of the optional threads.h and
// Annex K, so each must be declared and defined.
#include <complex.h>
#include <ctype.h>
#include <fenv.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <uchar.h>
#include <wchar.h>
#include <wctype.h>

typedef void (*Function)(void);

#define F(name) (Function)(name),
#define REAL(name) F(name) F(name##f) F(name##l)
#define BOTH(name) REAL(name) REAL(c##name)
#define CLASS(name) F(is##name) F(isw##name)
#define TEXT(name) F(str##name) F(wcs##name)
#define MEMORY(name) F(mem##name) F(wmem##name)
#define FORMAT(name) F(name) F(f##name) F(s##name) F(v##name) F(vf##name) F(vs##name)

// NOLINTBEGIN(bugprone-unsafe-functions): they are standard too
// clang-format off
const Function functions[] = {
    BOTH(acos) BOTH(asin) BOTH(atan) BOTH(cos) BOTH(sin) BOTH(tan) BOTH(acosh) BOTH(asinh)
    BOTH(atanh) BOTH(cosh) BOTH(sinh) BOTH(tanh) BOTH(exp) BOTH(log) BOTH(pow) BOTH(sqrt)
    REAL(cabs) REAL(carg) REAL(cimag) REAL(conj) REAL(cproj) REAL(creal)
    REAL(atan2) REAL(exp2) REAL(expm1) REAL(frexp) REAL(ilogb) REAL(ldexp) REAL(log10) REAL(log1p)
    REAL(log2) REAL(logb) REAL(modf) REAL(scalbn) REAL(scalbln) REAL(cbrt) REAL(fabs) REAL(hypot)
    REAL(erf) REAL(erfc) REAL(lgamma) REAL(tgamma) REAL(ceil) REAL(floor) REAL(nearbyint)
    REAL(rint) REAL(lrint) REAL(llrint) REAL(round) REAL(lround) REAL(llround) REAL(trunc)
    REAL(fmod) REAL(remainder) REAL(remquo) REAL(copysign) REAL(nan) REAL(nextafter)
    REAL(nexttoward) REAL(fdim) REAL(fmax) REAL(fmin) REAL(fma)

    F(feclearexcept) F(fegetexceptflag) F(feraiseexcept) F(fesetexceptflag) F(fetestexcept)
    F(fegetround) F(fesetround) F(fegetenv) F(feholdexcept) F(fesetenv) F(feupdateenv)

    CLASS(alnum) CLASS(alpha) CLASS(blank) CLASS(cntrl) CLASS(digit) CLASS(graph) CLASS(lower)
    CLASS(print) CLASS(punct) CLASS(space) CLASS(upper) CLASS(xdigit)
    F(tolower) F(toupper) F(towlower) F(towupper) F(iswctype) F(wctype) F(towctrans) F(wctrans)

    TEXT(cpy) TEXT(ncpy) TEXT(cat) TEXT(ncat) TEXT(cmp) TEXT(coll) TEXT(ncmp) TEXT(xfrm) TEXT(chr)
    TEXT(cspn) TEXT(pbrk) TEXT(rchr) TEXT(spn) TEXT(str) TEXT(tok) TEXT(len) TEXT(ftime)
    TEXT(tod) TEXT(tof) TEXT(told) TEXT(tol) TEXT(toll) TEXT(toul) TEXT(toull) TEXT(toimax)
    TEXT(toumax) MEMORY(cpy) MEMORY(move) MEMORY(cmp) MEMORY(chr) MEMORY(set) F(strerror)

    FORMAT(printf) FORMAT(scanf) FORMAT(wprintf) FORMAT(wscanf) F(snprintf) F(vsnprintf)
    F(remove) F(rename) F(tmpfile) F(tmpnam) F(fclose) F(fflush) F(fopen) F(freopen) F(setbuf)
    F(setvbuf) F(fgetc) F(fgets) F(fputc) F(fputs) F(getc) F(getchar) F(putc) F(putchar) F(puts)
    F(ungetc) F(fread) F(fwrite) F(fgetpos) F(fseek) F(fsetpos) F(ftell) F(rewind) F(clearerr)
    F(feof) F(ferror) F(perror) F(fgetwc) F(fgetws) F(fputwc) F(fputws) F(fwide) F(getwc)
    F(getwchar) F(putwc) F(putwchar) F(ungetwc)

    F(atof) F(atoi) F(atol) F(atoll) F(rand) F(srand) F(aligned_alloc) F(calloc) F(free) F(malloc)
    F(realloc) F(abort) F(atexit) F(at_quick_exit) F(exit) F(_Exit) F(getenv) F(quick_exit)
    F(system) F(bsearch) F(qsort) F(abs) F(labs) F(llabs) F(imaxabs) F(div) F(ldiv) F(lldiv)
    F(imaxdiv) F(setlocale) F(localeconv) F(longjmp) F(signal) F(raise)

    F(mblen) F(mbtowc) F(wctomb) F(mbstowcs) F(wcstombs) F(btowc) F(wctob) F(mbsinit) F(mbrlen)
    F(mbrtowc) F(wcrtomb) F(mbsrtowcs) F(wcsrtombs) F(mbrtoc16) F(c16rtomb) F(mbrtoc32) F(c32rtomb)

    F(clock) F(difftime) F(mktime) F(time) F(timespec_get) F(asctime) F(ctime) F(gmtime)
    F(localtime)
};
// clang-format on
// NOLINTEND(bugprone-unsafe-functions)

int main(int count, char **arguments)
{
    (void)arguments;
    return !functions[count];
}
