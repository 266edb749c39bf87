// What calls.h hands to runtime.cpp. Like calls.h, it has no directives.

struct stripwise_request {
    char *text;
    // By the places of the arguments.
    long long numbers[4];
    int arguments;
};
struct stripwise_entry {
    // The place of the text among the arguments, or -1 if the function takes no case.
    int text_place;
    void (*call)(const stripwise_request &);
};
