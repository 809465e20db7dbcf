// Row by row. ways[mask][j] counts the placements of j kings so far whose last row is mask.
#include <bitset>
#include <iostream>
#include <vector>
using namespace std;
typedef long long Count;
typedef vector<vector<Count> > Ways;

int main() {
    int n, k;
    cin >> n >> k;
    vector<int> masks;
    for (int mask = 0; mask < 1 << n; mask++)
        if (!(mask & mask << 1)) masks.push_back(mask);
    Ways ways(1 << n, vector<Count>(k + 1));
    ways[0][0] = 1;
    for (int row = 0; row < n; row++) {
        Ways next(1 << n, vector<Count>(k + 1));
        for (int mask : masks) {
            int kings = bitset<16>(mask).count();
            for (int above : masks)
                if (!(mask & (above | above << 1 | above >> 1)))
                    for (int j = kings; j <= k; j++) next[mask][j] += ways[above][j - kings];
        }
        ways.swap(next);
    }
    Count total = 0;
    for (int mask : masks) total += ways[mask][k];
    cout << total << "\n";
}
