// Runs a TopCoder class on one case. With RemoveGame.cpp in the same folder:
//   g++ -O2 -o solution driver.cpp
#include <iostream>
#include <string>

// This comes before the solution, whose macros could otherwise change it.
template <class Solution> int stripwise_run() {
    std::string field;
    int r;
    if (!(std::cin >> field >> r)) return 2;
    std::cout << (new Solution())->countWinning(field, r) << std::endl;
    return 0;
}

// A test harness in the solution may have its own main.
#define main stripwise_unused_main
#include "RemoveGame.cpp"
#undef main

signed main() { return stripwise_run<RemoveGame>(); }
