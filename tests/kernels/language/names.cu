// launch: --block 8 --arg out=zeros:128 --dump out
const int N = 4;
const int TABLE[256] = {
    11, 48, 85, 122, 159, 196, 233, 19, 56, 93, 130, 167, 204, 241, 27, 64, 101, 138, 175, 212, 249, 35, 72, 109,
    146, 183, 220, 6, 43, 80, 117, 154, 191, 228, 14, 51, 88, 125, 162, 199, 236, 22, 59, 96, 133, 170, 207, 244,
    30, 67, 104, 141, 178, 215, 1, 38, 75, 112, 149, 186, 223, 9, 46, 83, 120, 157, 194, 231, 17, 54, 91, 128, 165,
    202, 239, 25, 62, 99, 136, 173, 210, 247, 33, 70, 107, 144, 181, 218, 4, 41, 78, 115, 152, 189, 226, 12, 49, 86,
    123, 160, 197, 234, 20, 57, 94, 131, 168, 205, 242, 28, 65, 102, 139, 176, 213, 250, 36, 73, 110, 147, 184, 221,
    7, 44, 81, 118, 155, 192, 229, 15, 52, 89, 126, 163, 200, 237, 23, 60, 97, 134, 171, 208, 245, 31, 68, 105, 142,
    179, 216, 2, 39, 76, 113, 150, 187, 224, 10, 47, 84, 121, 158, 195, 232, 18, 55, 92, 129, 166, 203, 240, 26, 63,
    100, 137, 174, 211, 248, 34, 71, 108, 145, 182, 219, 5, 42, 79, 116, 153, 190, 227, 13, 50, 87, 124, 161, 198,
    235, 21, 58, 95, 132, 169, 206, 243, 29, 66, 103, 140, 177, 214, 0, 37, 74, 111, 148, 185, 222, 8, 45, 82, 119,
    156, 193, 230, 16, 53, 90, 127, 164, 201, 238, 24, 61, 98, 135, 172, 209, 246, 32, 69, 106, 143, 180, 217, 3,
    40, 77, 114, 151, 188, 225, 11, 48, 85, 122, 159};

__device__ void guarded_swap(int *a, int *b) { if (a != b) { int t = *a; *a = *b; *b = t; } }
__device__ int min(int a, int b) { return a < b ? a : b; }
__device__ int max(int a, int b, int c) { return max(a, max(b, c)); }
__device__ int first_after_second(const int &a, int &b) { b = 9; return a; }
__device__ int kind(int *) { return 1; }
__device__ int kind(const int *) { return 2; }
__device__ int kind(int &) { return 3; }
__device__ int kind(const int &) { return 4; }
__device__ int early(float) { return 1; }
__device__ int defaulted(int a = 3);

__global__ void names(int *out) {
    int t = threadIdx.x, a = 1, b = 2, N = 9, *o = out + t * 16;
    guarded_swap(&a, &b);
    *o++ = a * 10 + (&a == &b);
    *o++ = 10 * min(1.5f, 2.5f) + min(t, 3);
    *o++ = max(t, 5, 2 * t - 4);
    *o++ = ::N * 10 + N;
    const int &either = t & 1 ? a : b;
    a = 5, b = 6;
    *o++ = either;
    (t > 3 ? a : b) = 0;
    *o++ = a * 10 + b;
    (N += 2) *= 3;
    *o++ = N;
    *o++ = first_after_second(++a, a);
    *o++ = kind(out) * 1000 + kind(TABLE) * 100 + kind(t) * 10 + kind(t + 1);
    *o++ = early(1);
    *o++ = defaulted();
    *o++ = TABLE[t * 31];
#if -1 < 0u || 0xffffffffffffffff < 1 || -7 / 2 != -3
    *o++ = 1;
#else
    *o++ = 2;
#endif
    int even[2] = {1, 2}, odd[2] = {3, 4}, *chosen = t & 1 ? odd : even;
    chosen[t / 4] += 10;
    *o++ = even[0] + even[1] * 100 + odd[0] * 10000 + (chosen == odd);
}

__device__ int early(int) { return 2; }
__device__ int defaulted(int a) { return a; }
