#include <algorithm>
#include <string>

// The prefixes by their length, their number of o, and whether they have saved r.
long long ways[41][41][2], choose[41][41];

struct RemoveGame {
    long long countWinning(std::string cells, int r) {
        int n = cells.size();
        long long total = 0;
        ways[0][0][0] = 1;
        for (int at = 0; at <= n; at++)
            for (int k = 0; k <= at; k++) choose[at][k] = k == 0 ? 1 : choose[at - 1][k - 1] + choose[at - 1][k];
        for (int at = 0; at < n; at++)
            for (int os = 0; os <= at; os++)
                for (int step = 0; step < 4; step++) {
                    int next = os + step % 2, saved = next - std::max(at - next, 0);
                    if (cells[at] != (next > os ? 'x' : 'o'))
                        ways[at + 1][next][saved >= r ? 1 : step / 2] += ways[at][os][step / 2];
                }
        for (int os = n / 2 + 1; os <= n; os++) total += ways[n][os][1];
        for (int lead = 1; n % 2 == 0 && r <= n / 2 && lead < n / 2; lead++) {
            int tail = std::max(lead, r - 1), holes = 0, wanted = n / 2 - lead;
            for (int at = 0; at < n; at++) {
                if (at > lead && at < n - tail) {
                    holes += cells[at] == '?' ? 1 : 0;
                    wanted -= cells[at] == 'o' ? 1 : 0;
                } else if (cells[at] == (at < lead ? 'x' : 'o')) wanted = -1;
            }
            if (wanted >= 0) total += choose[holes][wanted];
        }
        return total;
    }
};
