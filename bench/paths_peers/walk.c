/* A bare Warnsdorff walk from a corner, ties going to the cell farthest from the centre. It repairs nothing.
 * usage: walk SIDE. Prints the cells that it reached, and the least seconds of five walks. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const int DOWN[8] = {1, 2, 2, 1, -1, -2, -2, -1}, ACROSS[8] = {2, 1, -1, -2, -2, -1, 1, 2};

static int walk(int side) {
    int stride = side + 4, taken = 0, row = 0, col = 0, offset[8];
    signed char *onward = calloc((size_t)stride * stride, 1); /* 1 + its free moves; 0 or less once closed */
    int *order = malloc(sizeof(int) * side * side);
    if (!onward || !order) exit(1);
    for (int move = 0; move < 8; move++) offset[move] = DOWN[move] * stride + ACROSS[move];
    for (int r = 0; r < side; r++)
        for (int c = 0; c < side; c++) {
            int moves = 8;
            if (r < 2 || c < 2 || r >= side - 2 || c >= side - 2)
                for (int move = 0; move < 8; move++)
                    moves -= (unsigned)(r + DOWN[move]) >= (unsigned)side || (unsigned)(c + ACROSS[move]) >= (unsigned)side;
            onward[(r + 2) * stride + c + 2] = (signed char)(1 + moves);
        }
    for (;;) {
        int cell = (row + 2) * stride + col + 2, best = -1, fewest = 99;
        long farthest = -1;
        order[taken++] = cell;
        onward[cell] = 0;
        for (int move = 0; move < 8; move++) {
            int moves = --onward[cell + offset[move]];
            if (moves <= 0 || moves > fewest) continue;
            long y = 2 * (row + DOWN[move]) - side + 1, x = 2 * (col + ACROSS[move]) - side + 1;
            if (moves < fewest || y * y + x * x > farthest) best = move, fewest = moves, farthest = y * y + x * x;
        }
        if (best < 0) break;
        row += DOWN[best], col += ACROSS[best];
    }
    if (order[taken / 2] < 0) taken = 0; /* reads the order, so that the compiler has to write it */
    free(onward);
    free(order);
    return taken;
}

int main(int argc, char **argv) {
    int side = argc > 1 ? atoi(argv[1]) : 0, taken = 0;
    double least = 1e9;
    if (side < 1 || side > 10000) return 2;
    for (int repeat = 0; repeat < 5; repeat++) {
        struct timespec began, ended;
        clock_gettime(CLOCK_MONOTONIC, &began);
        taken = walk(side);
        clock_gettime(CLOCK_MONOTONIC, &ended);
        double seconds = (double)(ended.tv_sec - began.tv_sec) + (ended.tv_nsec - began.tv_nsec) * 1e-9;
        if (seconds < least) least = seconds;
    }
    printf("%d %f\n", taken, least);
    return 0;
}
