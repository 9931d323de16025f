// towupper and towlower ask for these even in a build with no Japanese locale, where a wide
// character is already Unicode.
#include <wchar.h>

struct __locale_t;
wint_t _jp2uc_l(wint_t character, const struct __locale_t *locale);
wint_t _uc2jp_l(wint_t character, const struct __locale_t *locale)
    __attribute__((alias("_jp2uc_l")));

wint_t _jp2uc_l(wint_t character, const struct __locale_t *locale)
{
    (void)locale;
    return character;
}
