// A depth-first search: each row gets a rook in a free column, or none.
#include <iostream>
#include <string>
using namespace std;

int n;
string board[8];
int found;

void place(int row, int left, int taken) {
    if (left == 0) found++;
    if (left == 0 || left > n - row) return;
    for (int column = 0; column < n; column++)
        if (board[row][column] == '#' && !(taken >> column & 1))
            place(row + 1, left - 1, taken | 1 << column);
    place(row + 1, left, taken);
}

int main() {
    int k;
    while (cin >> n >> k && n != -1) {
        for (int row = 0; row < n; row++) cin >> board[row];
        found = 0;
        place(0, k, 0);
        cout << found << "\n";
    }
}
