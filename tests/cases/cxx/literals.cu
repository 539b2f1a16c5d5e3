// Literals.

//== a hexadecimal literal may be unsigned where a decimal one is long => 4 8 1 0 1
__global__ void test(double *o) {
  o[0] = sizeof(0x80000000); o[1] = sizeof(2147483648); o[2] = -0x80000000 > 0; o[3] = -2147483648 > 0;
  o[4] = -020000000000 > 0;
}

//== suffixes in either order and case => 8 8 1 0
__global__ void test(double *o) { o[0] = sizeof(1uL); o[1] = sizeof(1LLU); o[2] = -1lu > 0; o[3] = -1ll > 0; }

//== binary, octal and separated digits => 170 3 15 1000000 65535 10.25 100
__global__ void test(double *o) {
  o[0] = 0b1010'1010; o[1] = 0B11; o[2] = 0'17; o[3] = 1'000'000; o[4] = 0xFF'FF; o[5] = 1'0.2'5; o[6] = 1e0'2;
}

//== a real with a leading zero is decimal => 10.5 9 100 100 5 482 31
__global__ void test(double *o) {
  o[0] = 010.5; o[1] = 09.0; o[2] = 010e1; o[3] = 1.e2; o[4] = .5E+1f; o[5] = 0x1e2; o[6] = 0x1f;
}

//== simple escapes => 7 8 12 11 63 39 92 13 34
__global__ void test(double *o) {
  o[0] = '\a'; o[1] = '\b'; o[2] = '\f'; o[3] = '\v'; o[4] = '\?'; o[5] = '\''; o[6] = '\\'; o[7] = '\r'; o[8] = '\"';
}

//== numeric escapes in a char are signed => -1 -128 65 65 7 0
__global__ void test(double *o) {
  o[0] = '\377'; o[1] = '\x80'; o[2] = '\101'; o[3] = '\x041'; o[4] = '\7'; o[5] = '\xff' == 255;
}

//== a multi-character literal is an int => refused 'ab'
__global__ void test(double *o) {
  o[0] = 'ab'; o[1] = sizeof('ab'); o[2] = sizeof('a'); o[3] = 'RIFF'; o[4] = '\1\2';
}

//== prefixed characters have their own sizes => 4 2 4 1 65535 255
__global__ void test(double *o) {
  o[0] = sizeof(L'a'); o[1] = sizeof(u'a'); o[2] = sizeof(U'a'); o[3] = sizeof(u8'a'); o[4] = u'\xffff';
  o[5] = L'\xff';
}

//== universal character names => 233 128512 3 4
__global__ void test(double *o) {
  o[0] = u'\u00e9'; o[1] = U'\U0001F600'; o[2] = sizeof("\u00e9"); o[3] = sizeof(u8"\u20ac");
}

//== the size of a string counts its end and embedded zeros => 1 4 3 3 3
__global__ void test(double *o) {
  o[0] = sizeof(""); o[1] = sizeof("a\0b"); o[2] = sizeof("\x41\n"); o[3] = sizeof("\1234"); o[4] = sizeof("\18");
}

//== escapes end before strings are joined => 5 1 50 49
__global__ void test(double *o) {
  const char s[] = "\x1" "2" "\1" "1"; o[0] = sizeof s; o[1] = s[0]; o[2] = s[1]; o[3] = s[3];
}

//== wide strings => 12 6 12 12
__global__ void test(double *o) {
  o[0] = sizeof(L"ab"); o[1] = sizeof(u"ab"); o[2] = sizeof(U"ab"); o[3] = sizeof("a" L"b");
}

//== a raw string keeps backslashes and quotes => 7 92 34
__global__ void test(double *o) { const char s[] = R"x(a\n")b)x"; o[0] = sizeof s; o[1] = s[1]; o[2] = s[3]; }

//== a string can be indexed => 98 113 119 -2 0
__global__ void test(double *o) {
  int z = threadIdx.x;
  o[0] = "abc"[z + 1]; o[1] = *"q"; o[2] = 2["xyw"]; o[3] = "\xfe"[z]; o[4] = "ab"[2];
}

//== UTF-8 text takes a char for each byte => 6 -61 172
__global__ void test(double *o) {
  const char s[] = "é€"; o[0] = sizeof s; o[1] = s[0]; o[2] = (unsigned char)s[4];
}

//== a float literal is rounded once => 1.0000001192092896 16777216 0 0.10000000149011612
__global__ void test(double *o) {
  o[0] = 1.00000005960464477539062500001f; o[1] = 16777217.0f; o[2] = 0.1f == 0.1; o[3] = 0.1f;
}

//== the smallest reals => 1 1 1.1754943508222875e-38 -inf
__global__ void test(double *o) {
  o[0] = 1e-45f > 0; o[1] = 4.9e-324 > 0; o[2] = 1.17549435e-38f; o[3] = 1 / -0.0;
}

//== the largest integer literals => 18446744073709551615 9223372036854775807 0 4294967296 0
__global__ void test(unsigned long long *o) {
  o[0] = 18446744073709551615u; o[1] = 0xFFFFFFFFFFFFFFFF >> 1; o[2] = 0xFFFFFFFF + 1; o[3] = 4294967295 + 1;
  o[4] = 4294967295u + 1;
}

//== a long hexadecimal literal may be unsigned => 1 4294967296 8 1
__global__ void test(double *o) {
  o[0] = 0x8000000000000000L > 0; o[1] = 0xFFFFFFFFL + 1; o[2] = sizeof(0x100000000u);
  o[3] = -0b10000000000000000000000000000000 > 0;
}

//== true and nullptr have their own sizes => 1 4 8 2
__global__ void test(double *o) {
  o[0] = sizeof(true); o[1] = sizeof(+true); o[2] = sizeof(nullptr); o[3] = true + true;
}

//== a user-defined literal calls its operator => refused 4_k
__device__ constexpr unsigned long long operator""_k(unsigned long long v) { return v * 1024; }
__global__ void test(double *o) { o[0] = 4_k; o[1] = 0x10_k; }

//== comment marks in a string are text => 5 8 34 2
__global__ void test(double *o) {
  o[0] = sizeof("a//b"); o[1] = sizeof("/* c */"); o[2] = '"'; o[3] = sizeof("'");
}

//== an 8 in an octal literal => error
__global__ void test(double *o) { o[0] = 018; }

//== escapes in a string => 7 8 12 11 127 127 -2 -2 9
__global__ void test(double *o) {
  const char s[] = "\a\b\f\v\x7f\177\xfe\376"; o[0] = s[0]; o[1] = s[1]; o[2] = s[2]; o[3] = s[3]; o[4] = s[4];
  o[5] = s[5]; o[6] = s[6]; o[7] = s[7]; o[8] = sizeof s;
}

//== a byte above 127 in a string is one char => 2 3 128 122
__global__ void test(double *o) {
  o[0] = sizeof("\xfe"); o[1] = sizeof("\200\201"); o[2] = (unsigned char)"\x80z"[0]; o[3] = "\x80z"[1];
}

//== two-digit escapes in a char => -1 -128 65 7 0
__global__ void test(double *o) { o[0] = '\377'; o[1] = '\x80'; o[2] = '\101'; o[3] = '\7'; o[4] = '\xff' == 255; }

//== a universal character name in a string is UTF-8 => 3 195 5
__global__ void test(double *o) {
  o[0] = sizeof("\u00e9"); o[1] = (unsigned char)"\u00e9"[0]; o[2] = sizeof("\U0001F600");
}
