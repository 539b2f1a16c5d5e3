// CUDA's functions on the four bytes or two halves of a word.

int __dp4a(char4 a, char4 b, int sum) { return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
int __dp4a(int a, int b, int sum) { return __dp4a(__bit_cast<char4>(a), __bit_cast<char4>(b), sum); }
int __dp2a_lo(short2 a, char4 b, int sum) { return sum + a.x * b.x + a.y * b.y; }
int __dp2a_lo(int a, int b, int sum) { return __dp2a_lo(__bit_cast<short2>(a), __bit_cast<char4>(b), sum); }
int __dp2a_hi(short2 a, char4 b, int sum) { return sum + a.x * b.z + a.y * b.w; }
int __dp2a_hi(int a, int b, int sum) { return __dp2a_hi(__bit_cast<short2>(a), __bit_cast<char4>(b), sum); }
unsigned __dp4a(uchar4 a, uchar4 b, unsigned sum) { return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
unsigned __dp4a(unsigned a, unsigned b, unsigned sum) { return __dp4a(__bit_cast<uchar4>(a), __bit_cast<uchar4>(b), sum); }
unsigned __dp2a_lo(ushort2 a, uchar4 b, unsigned sum) { return sum + a.x * b.x + a.y * b.y; }
unsigned __dp2a_lo(unsigned a, unsigned b, unsigned sum) { return __dp2a_lo(__bit_cast<ushort2>(a), __bit_cast<uchar4>(b), sum); }
unsigned __dp2a_hi(ushort2 a, uchar4 b, unsigned sum) { return sum + a.x * b.z + a.y * b.w; }
unsigned __dp2a_hi(unsigned a, unsigned b, unsigned sum) { return __dp2a_hi(__bit_cast<ushort2>(a), __bit_cast<uchar4>(b), sum); }

template <class Part> unsigned __each_part(unsigned a, unsigned b, auto combine) {
    constexpr int BITS = 8 * sizeof(Part);
    unsigned result = 0;
    for (int at = 0; at < 32; at += BITS) result |= (combine(Part(a >> at), Part(b >> at)) & (1u << BITS) - 1) << at;
    return result;
}

unsigned __vadd4(unsigned a, unsigned b) { return __each_part<uint8_t>(a, b, [](int x, int y) { return x + y; }); }
unsigned __vaddss4(unsigned a, unsigned b) { return __each_part<int8_t>(a, b, [](int x, int y) { return clamp(x + y, -128, 127); }); }
unsigned __vaddus4(unsigned a, unsigned b) { return __each_part<uint8_t>(a, b, [](int x, int y) { return min(x + y, 255); }); }
unsigned __vsub4(unsigned a, unsigned b) { return __each_part<uint8_t>(a, b, [](int x, int y) { return x - y; }); }
unsigned __vsubss4(unsigned a, unsigned b) { return __each_part<int8_t>(a, b, [](int x, int y) { return clamp(x - y, -128, 127); }); }
unsigned __vsubus4(unsigned a, unsigned b) { return __each_part<uint8_t>(a, b, [](int x, int y) { return max(x - y, 0); }); }
unsigned __vneg4(unsigned a) { return __vsub4(0, a); }
unsigned __vnegss4(unsigned a) { return __vsubss4(0, a); }
unsigned __vabs4(unsigned a) { return __vabsdiffs4(a, 0); }
unsigned __vabsss4(unsigned a) { return __vmaxs4(a, __vnegss4(a)); }
unsigned __vavgs4(unsigned a, unsigned b) { return __each_part<int8_t>(a, b, [](int x, int y) { return (x + y + (x + y >= 0)) >> 1; }); }
unsigned __vavgu4(unsigned a, unsigned b) { return __each_part<uint8_t>(a, b, [](int x, int y) { return (x + y + 1) >> 1; }); }
unsigned __vhaddu4(unsigned a, unsigned b) { return __each_part<uint8_t>(a, b, [](int x, int y) { return (x + y) >> 1; }); }
unsigned __vmins4(unsigned a, unsigned b) { return __each_part<int8_t>(a, b, [](int x, int y) { return min(x, y); }); }
unsigned __vmaxs4(unsigned a, unsigned b) { return __each_part<int8_t>(a, b, [](int x, int y) { return max(x, y); }); }
unsigned __vabsdiffs4(unsigned a, unsigned b) { return __each_part<int8_t>(a, b, [](int x, int y) { return abs(x - y); }); }
unsigned __vsads4(unsigned a, unsigned b) { return __dp4a(__vabsdiffs4(a, b), 0x01010101u, 0u); }
unsigned __vminu4(unsigned a, unsigned b) { return __each_part<uint8_t>(a, b, [](int x, int y) { return min(x, y); }); }
unsigned __vmaxu4(unsigned a, unsigned b) { return __each_part<uint8_t>(a, b, [](int x, int y) { return max(x, y); }); }
unsigned __vabsdiffu4(unsigned a, unsigned b) { return __each_part<uint8_t>(a, b, [](int x, int y) { return abs(x - y); }); }
unsigned __vsadu4(unsigned a, unsigned b) { return __dp4a(__vabsdiffu4(a, b), 0x01010101u, 0u); }
unsigned __vseteq4(unsigned a, unsigned b) { return __each_part<uint8_t>(a, b, [](int x, int y) { return x == y; }); }
unsigned __vsetne4(unsigned a, unsigned b) { return __each_part<uint8_t>(a, b, [](int x, int y) { return x != y; }); }
unsigned __vsetlts4(unsigned a, unsigned b) { return __each_part<int8_t>(a, b, [](int x, int y) { return x < y; }); }
unsigned __vsetles4(unsigned a, unsigned b) { return __each_part<int8_t>(a, b, [](int x, int y) { return x <= y; }); }
unsigned __vsetgts4(unsigned a, unsigned b) { return __each_part<int8_t>(a, b, [](int x, int y) { return x > y; }); }
unsigned __vsetges4(unsigned a, unsigned b) { return __each_part<int8_t>(a, b, [](int x, int y) { return x >= y; }); }
unsigned __vsetltu4(unsigned a, unsigned b) { return __each_part<uint8_t>(a, b, [](int x, int y) { return x < y; }); }
unsigned __vsetleu4(unsigned a, unsigned b) { return __each_part<uint8_t>(a, b, [](int x, int y) { return x <= y; }); }
unsigned __vsetgtu4(unsigned a, unsigned b) { return __each_part<uint8_t>(a, b, [](int x, int y) { return x > y; }); }
unsigned __vsetgeu4(unsigned a, unsigned b) { return __each_part<uint8_t>(a, b, [](int x, int y) { return x >= y; }); }
unsigned __vcmpeq4(unsigned a, unsigned b) { return __vseteq4(a, b) * 0xff; }
unsigned __vcmpne4(unsigned a, unsigned b) { return __vsetne4(a, b) * 0xff; }
unsigned __vcmplts4(unsigned a, unsigned b) { return __vsetlts4(a, b) * 0xff; }
unsigned __vcmples4(unsigned a, unsigned b) { return __vsetles4(a, b) * 0xff; }
unsigned __vcmpgts4(unsigned a, unsigned b) { return __vsetgts4(a, b) * 0xff; }
unsigned __vcmpges4(unsigned a, unsigned b) { return __vsetges4(a, b) * 0xff; }
unsigned __vcmpltu4(unsigned a, unsigned b) { return __vsetltu4(a, b) * 0xff; }
unsigned __vcmpleu4(unsigned a, unsigned b) { return __vsetleu4(a, b) * 0xff; }
unsigned __vcmpgtu4(unsigned a, unsigned b) { return __vsetgtu4(a, b) * 0xff; }
unsigned __vcmpgeu4(unsigned a, unsigned b) { return __vsetgeu4(a, b) * 0xff; }

unsigned __vadd2(unsigned a, unsigned b) { return __each_part<uint16_t>(a, b, [](int x, int y) { return x + y; }); }
unsigned __vaddss2(unsigned a, unsigned b) { return __each_part<int16_t>(a, b, [](int x, int y) { return clamp(x + y, -32768, 32767); }); }
unsigned __vaddus2(unsigned a, unsigned b) { return __each_part<uint16_t>(a, b, [](int x, int y) { return min(x + y, 65535); }); }
unsigned __vsub2(unsigned a, unsigned b) { return __each_part<uint16_t>(a, b, [](int x, int y) { return x - y; }); }
unsigned __vsubss2(unsigned a, unsigned b) { return __each_part<int16_t>(a, b, [](int x, int y) { return clamp(x - y, -32768, 32767); }); }
unsigned __vsubus2(unsigned a, unsigned b) { return __each_part<uint16_t>(a, b, [](int x, int y) { return max(x - y, 0); }); }
unsigned __vneg2(unsigned a) { return __vsub2(0, a); }
unsigned __vnegss2(unsigned a) { return __vsubss2(0, a); }
unsigned __vabs2(unsigned a) { return __vabsdiffs2(a, 0); }
unsigned __vabsss2(unsigned a) { return __vmaxs2(a, __vnegss2(a)); }
unsigned __vavgs2(unsigned a, unsigned b) { return __each_part<int16_t>(a, b, [](int x, int y) { return (x + y + (x + y >= 0)) >> 1; }); }
unsigned __vavgu2(unsigned a, unsigned b) { return __each_part<uint16_t>(a, b, [](int x, int y) { return (x + y + 1) >> 1; }); }
unsigned __vhaddu2(unsigned a, unsigned b) { return __each_part<uint16_t>(a, b, [](int x, int y) { return (x + y) >> 1; }); }
unsigned __vmins2(unsigned a, unsigned b) { return __each_part<int16_t>(a, b, [](int x, int y) { return min(x, y); }); }
unsigned __vmaxs2(unsigned a, unsigned b) { return __each_part<int16_t>(a, b, [](int x, int y) { return max(x, y); }); }
unsigned __vabsdiffs2(unsigned a, unsigned b) { return __each_part<int16_t>(a, b, [](int x, int y) { return abs(x - y); }); }
unsigned __vsads2(unsigned a, unsigned b) { return __dp2a_lo(__vabsdiffs2(a, b), 0x0101u, 0u); }
unsigned __vminu2(unsigned a, unsigned b) { return __each_part<uint16_t>(a, b, [](int x, int y) { return min(x, y); }); }
unsigned __vmaxu2(unsigned a, unsigned b) { return __each_part<uint16_t>(a, b, [](int x, int y) { return max(x, y); }); }
unsigned __vabsdiffu2(unsigned a, unsigned b) { return __each_part<uint16_t>(a, b, [](int x, int y) { return abs(x - y); }); }
unsigned __vsadu2(unsigned a, unsigned b) { return __dp2a_lo(__vabsdiffu2(a, b), 0x0101u, 0u); }
unsigned __vseteq2(unsigned a, unsigned b) { return __each_part<uint16_t>(a, b, [](int x, int y) { return x == y; }); }
unsigned __vsetne2(unsigned a, unsigned b) { return __each_part<uint16_t>(a, b, [](int x, int y) { return x != y; }); }
unsigned __vsetlts2(unsigned a, unsigned b) { return __each_part<int16_t>(a, b, [](int x, int y) { return x < y; }); }
unsigned __vsetles2(unsigned a, unsigned b) { return __each_part<int16_t>(a, b, [](int x, int y) { return x <= y; }); }
unsigned __vsetgts2(unsigned a, unsigned b) { return __each_part<int16_t>(a, b, [](int x, int y) { return x > y; }); }
unsigned __vsetges2(unsigned a, unsigned b) { return __each_part<int16_t>(a, b, [](int x, int y) { return x >= y; }); }
unsigned __vsetltu2(unsigned a, unsigned b) { return __each_part<uint16_t>(a, b, [](int x, int y) { return x < y; }); }
unsigned __vsetleu2(unsigned a, unsigned b) { return __each_part<uint16_t>(a, b, [](int x, int y) { return x <= y; }); }
unsigned __vsetgtu2(unsigned a, unsigned b) { return __each_part<uint16_t>(a, b, [](int x, int y) { return x > y; }); }
unsigned __vsetgeu2(unsigned a, unsigned b) { return __each_part<uint16_t>(a, b, [](int x, int y) { return x >= y; }); }
unsigned __vcmpeq2(unsigned a, unsigned b) { return __vseteq2(a, b) * 0xffff; }
unsigned __vcmpne2(unsigned a, unsigned b) { return __vsetne2(a, b) * 0xffff; }
unsigned __vcmplts2(unsigned a, unsigned b) { return __vsetlts2(a, b) * 0xffff; }
unsigned __vcmples2(unsigned a, unsigned b) { return __vsetles2(a, b) * 0xffff; }
unsigned __vcmpgts2(unsigned a, unsigned b) { return __vsetgts2(a, b) * 0xffff; }
unsigned __vcmpges2(unsigned a, unsigned b) { return __vsetges2(a, b) * 0xffff; }
unsigned __vcmpltu2(unsigned a, unsigned b) { return __vsetltu2(a, b) * 0xffff; }
unsigned __vcmpleu2(unsigned a, unsigned b) { return __vsetleu2(a, b) * 0xffff; }
unsigned __vcmpgtu2(unsigned a, unsigned b) { return __vsetgtu2(a, b) * 0xffff; }
unsigned __vcmpgeu2(unsigned a, unsigned b) { return __vsetgeu2(a, b) * 0xffff; }

// The DPX functions, for dynamic programming.
unsigned __note_halves(unsigned chosen, unsigned a, bool *high, bool *low) {
    *high = chosen >> 16 == a >> 16;
    *low = uint16_t(chosen) == uint16_t(a);
    return chosen;
}
int __vimax3_s32(int a, int b, int c) { return max(max(a, b), c); }
int __viaddmax_s32(int a, int b, int c) { return max(a + b, c); }
int __vimax_s32_relu(int a, int b) { return max(max(a, b), 0); }
int __vimax3_s32_relu(int a, int b, int c) { return max(__vimax3_s32(a, b, c), 0); }
int __viaddmax_s32_relu(int a, int b, int c) { return max(__viaddmax_s32(a, b, c), 0); }
int __vibmax_s32(int a, int b, bool *is_a) { *is_a = a >= b; return max(a, b); }
unsigned __vimax3_u32(unsigned a, unsigned b, unsigned c) { return max(max(a, b), c); }
unsigned __viaddmax_u32(unsigned a, unsigned b, unsigned c) { return max(a + b, c); }
unsigned __vibmax_u32(unsigned a, unsigned b, bool *is_a) { *is_a = a >= b; return max(a, b); }
unsigned __vimax3_s16x2(unsigned a, unsigned b, unsigned c) { return __vmaxs2(__vmaxs2(a, b), c); }
unsigned __viaddmax_s16x2(unsigned a, unsigned b, unsigned c) { return __vmaxs2(__vadd2(a, b), c); }
unsigned __vimax_s16x2_relu(unsigned a, unsigned b) { return __vmaxs2(__vmaxs2(a, b), 0); }
unsigned __vimax3_s16x2_relu(unsigned a, unsigned b, unsigned c) { return __vmaxs2(__vimax3_s16x2(a, b, c), 0); }
unsigned __viaddmax_s16x2_relu(unsigned a, unsigned b, unsigned c) { return __vmaxs2(__viaddmax_s16x2(a, b, c), 0); }
unsigned __vibmax_s16x2(unsigned a, unsigned b, bool *high, bool *low) { return __note_halves(__vmaxs2(a, b), a, high, low); }
unsigned __vimax3_u16x2(unsigned a, unsigned b, unsigned c) { return __vmaxu2(__vmaxu2(a, b), c); }
unsigned __viaddmax_u16x2(unsigned a, unsigned b, unsigned c) { return __vmaxu2(__vadd2(a, b), c); }
unsigned __vibmax_u16x2(unsigned a, unsigned b, bool *high, bool *low) { return __note_halves(__vmaxu2(a, b), a, high, low); }
int __vimin3_s32(int a, int b, int c) { return min(min(a, b), c); }
int __viaddmin_s32(int a, int b, int c) { return min(a + b, c); }
int __vimin_s32_relu(int a, int b) { return max(min(a, b), 0); }
int __vimin3_s32_relu(int a, int b, int c) { return max(__vimin3_s32(a, b, c), 0); }
int __viaddmin_s32_relu(int a, int b, int c) { return max(__viaddmin_s32(a, b, c), 0); }
int __vibmin_s32(int a, int b, bool *is_a) { *is_a = a <= b; return min(a, b); }
unsigned __vimin3_u32(unsigned a, unsigned b, unsigned c) { return min(min(a, b), c); }
unsigned __viaddmin_u32(unsigned a, unsigned b, unsigned c) { return min(a + b, c); }
unsigned __vibmin_u32(unsigned a, unsigned b, bool *is_a) { *is_a = a <= b; return min(a, b); }
unsigned __vimin3_s16x2(unsigned a, unsigned b, unsigned c) { return __vmins2(__vmins2(a, b), c); }
unsigned __viaddmin_s16x2(unsigned a, unsigned b, unsigned c) { return __vmins2(__vadd2(a, b), c); }
unsigned __vimin_s16x2_relu(unsigned a, unsigned b) { return __vmaxs2(__vmins2(a, b), 0); }
unsigned __vimin3_s16x2_relu(unsigned a, unsigned b, unsigned c) { return __vmaxs2(__vimin3_s16x2(a, b, c), 0); }
unsigned __viaddmin_s16x2_relu(unsigned a, unsigned b, unsigned c) { return __vmaxs2(__viaddmin_s16x2(a, b, c), 0); }
unsigned __vibmin_s16x2(unsigned a, unsigned b, bool *high, bool *low) { return __note_halves(__vmins2(a, b), a, high, low); }
unsigned __vimin3_u16x2(unsigned a, unsigned b, unsigned c) { return __vminu2(__vminu2(a, b), c); }
unsigned __viaddmin_u16x2(unsigned a, unsigned b, unsigned c) { return __vminu2(__vadd2(a, b), c); }
unsigned __vibmin_u16x2(unsigned a, unsigned b, bool *high, bool *low) { return __note_halves(__vminu2(a, b), a, high, low); }
