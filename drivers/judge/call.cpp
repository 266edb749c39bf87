// Calls a function of source.cpp for the judge. STRIPWISE_CALLEE names it, and STRIPWISE_ORDER lists
// which of the case's values it takes. No header is included, since its names could clash with the
// solution's. The call is made once the solution's globals are ready, and before any main of its own.
#ifdef __SIZEOF_INT128__
typedef __int128 stripwise_wide;
#else
typedef long long stripwise_wide;
#endif

// These are in files.cpp.
char *stripwise_text();
long long stripwise_number(unsigned at);
bool stripwise_answer(const char *text);

// Each becomes whatever the parameter is: a string, a pointer, an integer, or a reference to one.
template <unsigned At> struct stripwise_value {
    template <class T> operator T &() const { return *new T(stripwise_number(At)); }
};
template <> struct stripwise_value<0> {
    template <class T> operator T &() const { return *new T(stripwise_text()); }
};

template <class T> auto stripwise_answer(const T &text) -> decltype(stripwise_answer(text.c_str())) {
    return stripwise_answer(text.c_str());
}

inline bool stripwise_answer(stripwise_wide number) {
    char digits[48] = {}, *start = digits + 47;
    const int sign = number < 0 ? -1 : 1;
    do *--start = '0' + sign * (number % 10);
    while (number /= 10);
    if (sign < 0) *--start = '-';
    return stripwise_answer(start);
}

#include "source.cpp"

template <unsigned... stripwise_at> bool stripwise_call() {
    return stripwise_answer(STRIPWISE_CALLEE(stripwise_value<stripwise_at>()...));
}

static const bool stripwise_called = stripwise_call<STRIPWISE_ORDER>();
