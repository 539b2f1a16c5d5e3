// Functions on integers. The values are from g++, CUDA 12.9's headers run on the host, and scalar models of their descriptions.

//== arithmetic on four bytes => 4294868737 4286545921 4294901759 16810493 2147516925 16777469 2155970561 2139193089 2155839489 2139062017 4286562049 2155856001 2139078528 2155839743 2139094786 4278222595 385 2139062274 2155872255 16809981 381
__global__ void test(long long *o) {
    unsigned a = 0x807f80ff + threadIdx.x, b = 0x7f7fff02, c = 0xfff00005;
    o[0] = __vadd4(a, b); o[1] = __vaddss4(a, b); o[2] = __vaddus4(a, b); o[3] = __vsub4(a, b); o[4] = __vsubss4(a, b);
    o[5] = __vsubus4(a, b); o[6] = __vneg4(a); o[7] = __vnegss4(a); o[8] = __vabs4(a); o[9] = __vabsss4(a);
    o[10] = __vavgs4(a, b); o[11] = __vavgu4(a, b); o[12] = __vhaddu4(a, b); o[13] = __vmins4(a, b); o[14] = __vmaxs4(a, b);
    o[15] = __vabsdiffs4(a, b); o[16] = __vsads4(a, b); o[17] = __vminu4(a, b); o[18] = __vmaxu4(a, b);
    o[19] = __vabsdiffu4(a, b); o[20] = __vsadu4(a, b);
}

//== comparisons of four bytes => 65536 16777473 16777473 16843009 0 65536 256 65792 16777217 16842753 16711680 4278255615 4278255615 4294967295 0 16711680 65280 16776960 4278190335 4294902015
__global__ void test(long long *o) {
    unsigned a = 0x807f80ff + threadIdx.x, b = 0x7f7fff02, c = 0xfff00005;
    o[0] = __vseteq4(a, b); o[1] = __vsetne4(a, b); o[2] = __vsetlts4(a, b); o[3] = __vsetles4(a, b); o[4] = __vsetgts4(a, b);
    o[5] = __vsetges4(a, b); o[6] = __vsetltu4(a, b); o[7] = __vsetleu4(a, b); o[8] = __vsetgtu4(a, b); o[9] = __vsetgeu4(a, b);
    o[10] = __vcmpeq4(a, b); o[11] = __vcmpne4(a, b); o[12] = __vcmplts4(a, b); o[13] = __vcmples4(a, b);
    o[14] = __vcmpgts4(a, b); o[15] = __vcmpges4(a, b); o[16] = __vcmpltu4(a, b); o[17] = __vcmpleu4(a, b);
    o[18] = __vcmpgtu4(a, b); o[19] = __vcmpgeu4(a, b);
}

//== arithmetic on two halves => 4294868993 4294868993 4294901759 16810493 2147516925 16777216 2139193089 2139193089 2139193089 2139193089 4294950912 2147467265 2147467264 2155839743 2139094786 4278222339 97539 2139062527 2155872002 16809475 32515
__global__ void test(long long *o) {
    unsigned a = 0x807f80ff + threadIdx.x, b = 0x7f7fff02, c = 0xfff00005;
    o[0] = __vadd2(a, b); o[1] = __vaddss2(a, b); o[2] = __vaddus2(a, b); o[3] = __vsub2(a, b); o[4] = __vsubss2(a, b);
    o[5] = __vsubus2(a, b); o[6] = __vneg2(a); o[7] = __vnegss2(a); o[8] = __vabs2(a); o[9] = __vabsss2(a);
    o[10] = __vavgs2(a, b); o[11] = __vavgu2(a, b); o[12] = __vhaddu2(a, b); o[13] = __vmins2(a, b); o[14] = __vmaxs2(a, b);
    o[15] = __vabsdiffs2(a, b); o[16] = __vsads2(a, b); o[17] = __vminu2(a, b); o[18] = __vmaxu2(a, b);
    o[19] = __vabsdiffu2(a, b); o[20] = __vsadu2(a, b);
}

//== comparisons of two halves => 0 65537 65537 65537 0 0 1 1 65536 65536 0 4294967295 4294967295 4294967295 0 0 65535 65535 4294901760 4294901760
__global__ void test(long long *o) {
    unsigned a = 0x807f80ff + threadIdx.x, b = 0x7f7fff02, c = 0xfff00005;
    o[0] = __vseteq2(a, b); o[1] = __vsetne2(a, b); o[2] = __vsetlts2(a, b); o[3] = __vsetles2(a, b); o[4] = __vsetgts2(a, b);
    o[5] = __vsetges2(a, b); o[6] = __vsetltu2(a, b); o[7] = __vsetleu2(a, b); o[8] = __vsetgtu2(a, b); o[9] = __vsetgeu2(a, b);
    o[10] = __vcmpeq2(a, b); o[11] = __vcmpne2(a, b); o[12] = __vcmplts2(a, b); o[13] = __vcmples2(a, b);
    o[14] = __vcmpgts2(a, b); o[15] = __vcmpges2(a, b); o[16] = __vcmpltu2(a, b); o[17] = __vcmpleu2(a, b);
    o[18] = __vcmpgtu2(a, b); o[19] = __vcmpgeu2(a, b);
}

//== DPX maxima => 2139094786 -32767 2139094786 2139094786 0 4293918725 4294934529 2139029509 4294836229 2139029504 2139029509 5 4293984002 4294868993
__global__ void test(long long *o) {
    unsigned a = 0x807f80ff + threadIdx.x, b = 0x7f7fff02, c = 0xfff00005;
    o[0] = __vimax3_s32(a, b, c); o[1] = __viaddmax_s32(a, b, c); o[2] = __vimax_s32_relu(a, b);
    o[3] = __vimax3_s32_relu(a, b, c); o[4] = __viaddmax_s32_relu(a, b, c); o[5] = __vimax3_u32(a, b, c);
    o[6] = __viaddmax_u32(a, b, c); o[7] = __vimax3_s16x2(a, b, c); o[8] = __viaddmax_s16x2(a, b, c);
    o[9] = __vimax_s16x2_relu(a, b); o[10] = __vimax3_s16x2_relu(a, b, c); o[11] = __viaddmax_s16x2_relu(a, b, c);
    o[12] = __vimax3_u16x2(a, b, c); o[13] = __viaddmax_u16x2(a, b, c);
}

//== DPX minima => -2139127553 -1048571 0 0 0 2139094786 4293918725 2155839743 4293951489 0 0 0 2139029509 4293918725
__global__ void test(long long *o) {
    unsigned a = 0x807f80ff + threadIdx.x, b = 0x7f7fff02, c = 0xfff00005;
    o[0] = __vimin3_s32(a, b, c); o[1] = __viaddmin_s32(a, b, c); o[2] = __vimin_s32_relu(a, b);
    o[3] = __vimin3_s32_relu(a, b, c); o[4] = __viaddmin_s32_relu(a, b, c); o[5] = __vimin3_u32(a, b, c);
    o[6] = __viaddmin_u32(a, b, c); o[7] = __vimin3_s16x2(a, b, c); o[8] = __viaddmin_s16x2(a, b, c);
    o[9] = __vimin_s16x2_relu(a, b); o[10] = __vimin3_s16x2_relu(a, b, c); o[11] = __viaddmin_s16x2_relu(a, b, c);
    o[12] = __vimin3_u16x2(a, b, c); o[13] = __viaddmin_u16x2(a, b, c);
}

//== averages that do not overflow => -16384 -16383 2147467264 2147467265
__global__ void test(long long *o) {
    unsigned a = 0x807f80ff + threadIdx.x, b = 0x7f7fff02, c = 0xfff00005;
    o[0] = __hadd(a, b); o[1] = __rhadd(a, b); o[2] = __uhadd(a, b); o[3] = __urhadd(a, b);
}

//== DPX functions that say which they chose => 2139094786 0 0 2139094786 0
__global__ void test(long long *o) {
    unsigned a = 0x807f80ff + threadIdx.x, b = 0x7f7fff02, c = 0xfff00005;
    bool high, low;
    o[0] = __vibmax_s16x2(a, b, &high, &low); o[1] = high; o[2] = low; o[3] = __vibmin_u32(a, b, &low); o[4] = low;
}

//== dot products of bytes and halves => 0 8454272 -8274557
__global__ void test(long long *o) {
    unsigned a = 0x807f80ff + threadIdx.x, b = 0x7f7fff02, c = 0xfff00005;
    o[0] = __dp4a(int(a), int(b), 1); o[1] = __dp2a_lo(a, b, 1u); o[2] = __dp2a_hi(int(a), int(b), 1);
}

//== __fns counts set bits in either direction => 3 3 3 1 31 4294967295 4294967295 27
__global__ void test(long long *o) {
    unsigned mask = 0xaaaaaaaa + threadIdx.x;
    o[0] = __fns(mask, 3, 1); o[1] = __fns(mask, 3, -1); o[2] = __fns(mask, 2, 1); o[3] = __fns(mask, 2, -1);
    o[4] = __fns(mask, 0, 16); o[5] = __fns(mask, 0, 17); o[6] = __fns(mask, 2, 0); o[7] = __fns(mask, 31, -3);
}

//== wide products and shifts => 88959992639 -1 1 2 -20015998343868 3
__global__ void test(long long *o) {
    long long a = -0x123456789abcll + threadIdx.x;
    o[0] = __mul64hi(a, a * 4096); o[1] = __mul64hi(a, 5); o[2] = __funnelshift_lc(1, 2, 40); o[3] = __funnelshift_rc(1, 2, 40);
    o[4] = llmin(a, 3); o[5] = ullmin(a, 3);
}

//== clang's bit functions => 9 1 15 15 41 10 0 6 393216 1688851020185856 96 2147483649 6597069841221
__global__ void test(long long *o) {
    unsigned long long x = 0x0001234500000600 + threadIdx.x;
    o[0] = __builtin_popcountl(x); o[1] = __builtin_parityll(x); o[2] = __builtin_clzll(x); o[3] = __builtin_clzl(x);
    o[4] = __builtin_ctzll(x << 32); o[5] = __builtin_ffs(x); o[6] = __builtin_ffsll(0); o[7] = __builtin_bswap16(x);
    o[8] = __builtin_bswap32(x); o[9] = __builtin_bswap64(x); o[10] = __builtin_bitreverse16(x);
    o[11] = __builtin_rotateleft32(x, 22); o[12] = __builtin_rotateright64(x, 32);
}

//== the limits have their types => 8 4294967295 -128 2147483647 1 1 1 1 1
__global__ void test(long long *o) {
    o[0] = sizeof(INT64_C(1)); o[1] = UINT32_C(1) - 2; o[2] = SCHAR_MIN; o[3] = INTPTR_MAX >> 32;
    o[4] = std::is_same_v<decltype(INT64_MAX), int64_t>; o[5] = std::is_same_v<decltype(SIZE_MAX), size_t>;
    o[6] = std::is_same_v<decltype(LONG_MIN), long>; o[7] = std::is_same_v<decltype(UINT64_C(1)), uint64_t>;
    o[8] = std::is_same_v<decltype(llabs(1)), long long>;
}

//== HIP's unsafe and safe atomics, and a float4's => 7 3 6.5 11
__global__ void test(float *o) {
    o[0] = 1;
    o[1] = unsafeAtomicAdd(o, 2.5);
    o[2] = safeAtomicMax(o, 7);
    o[3] = unsafeAtomicMin(o, 6);
    atomicAdd((float4 *)o, make_float4(1, 2, 3, 4));
}
