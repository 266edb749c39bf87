// Lets overload resolution find out which of a solution's functions take a case, and calls them.
//
// This follows the solution's preprocessed text, out of reach of its macros, so it has no directives.
// Before it come entry.h and `stripwise_string`: std::string if that is declared, and otherwise char *.

// These are in runtime.cpp.
void stripwise_put(const char *text);
void stripwise_put_real(long double number);
// Each function has three entries in a row: for two, three and four arguments.
bool stripwise_serve(const stripwise_entry *entries, int functions);

namespace stripwise {

template <int N> struct rank : rank<N - 1> {};
template <> struct rank<0> {};
template <class T> T &any();

// Many headers declare std::string without defining it.
template <class T, int = sizeof(T)> T if_defined(rank<1>);
template <class T> char *if_defined(rank<0>);
typedef decltype(if_defined<stripwise_string>(rank<1>())) string_or_pointer;

// Writes a result as it is. A type that is no answer has no overload.
inline void put(const char *text, rank<3>) { stripwise_put(text); }
template <class T> auto put(const T &text, rank<3>) -> decltype(stripwise_put(text.c_str())) {
    stripwise_put(text.c_str());
}
template <class T> struct is_bool {};
template <> struct is_bool<bool> { typedef void yes; };
template <class T> typename is_bool<T>::yes put(T truth, rank<2>) { stripwise_put(truth ? "true" : "false"); }
// This also takes __int128, which no library function prints.
template <class T> auto put(T number, rank<1>) -> decltype(void(number /= 10), void(int(number % 10))) {
    char digits[400] = {};
    char *start = digits + sizeof digits - 1;
    const bool is_negative = number < 0;
    do {
        const int digit = int(number % 10);
        *--start = char('0' + (is_negative ? -digit : digit));
        number /= 10;
    } while (number != 0 && start > digits + 1);
    if (is_negative) *--start = '-';
    stripwise_put(start);
}
template <class T> auto put(T number, rank<0>) -> decltype(stripwise_put_real(number * 1.0L)) {
    stripwise_put_real(number);
}

// One argument. It is held in a variable, so that a parameter may be a reference to it.
template <bool IsText, class Text, class Number> struct argument {
    Number value;
    argument(const stripwise_request &request, int place) : value(Number(request.numbers[place])) {}
};
template <class Text, class Number> struct argument<true, Text, Number> {
    Text value;
    argument(const stripwise_request &request, int) : value(request.text) {}
};

// `Function::call` with the text at one of `Places`, and numbers at the others.
template <class Function, class Text, class Number, int TextPlace, int... Places> struct signature {
    template <class F, class... Arguments>
    static auto with(Arguments... arguments) -> decltype(F::call(arguments.value...)) {
        F::call(arguments.value...);
    }
    template <class F = Function>
    static auto call(const stripwise_request &request)
        -> decltype(with<F>(any<argument<Places == TextPlace, Text, Number>>()...)) {
        with<F>(argument<Places == TextPlace, Text, Number>(request, Places)...);
    }
};

template <class Signature> void call_through(const stripwise_request &request) { Signature::call(request); }

// Has `entry()` for the first of the signatures that compiles. No other is instantiated.
template <class... Signatures> struct first_of {
    static stripwise_entry entry(int) { return {-1, nullptr}; }
};
template <class Signature, class... Others> struct first_of<Signature, Others...> {
    template <class S = Signature>
    static auto choose(int text_place, rank<1>)
        -> decltype(S::call(any<stripwise_request>()), stripwise_entry()) {
        return {text_place, call_through<S>};
    }
    template <class = void> static stripwise_entry choose(int text_place, rank<0>) {
        return first_of<Others...>::entry(text_place);
    }
    static stripwise_entry entry(int text_place) { return choose(text_place, rank<1>()); }
};

template <class Function, int TextPlace, int... Places> stripwise_entry with_text_at() {
    return first_of<signature<Function, string_or_pointer, long long, TextPlace, Places...>,
                    signature<Function, string_or_pointer, int, TextPlace, Places...>,
                    signature<Function, char *, long long, TextPlace, Places...>,
                    signature<Function, char *, int, TextPlace, Places...>>::entry(TextPlace);
}

// The entry for a function that is given an argument at each of `Places`.
template <class Function, int... Places> stripwise_entry entry() {
    const stripwise_entry choices[] = {with_text_at<Function, Places, Places...>()...};
    for (const stripwise_entry &choice : choices)
        if (choice.call) return choice;
    return {-1, nullptr};
}

// An object that lives for one call. It is on the heap, as a solution's class may hold large tables.
template <class Class> struct instance {
    Class *object;
    explicit instance(Class *object) : object(object) {}
    Class *operator->() const { return object; }
    ~instance() { delete object; }
};

}  // namespace stripwise
