// launch: --block 24 --arg scale=0.37 --arg out=zeros:576 --dump out
__global__ void maths(float *out, float scale) {
    float x = (threadIdx.x + 1) * scale, y = 3.0f - x, *o = out + threadIdx.x * 24;
    *o++ = sqrtf(x);
    *o++ = expf(y);
    *o++ = exp2f(y);
    *o++ = logf(x);
    *o++ = log2f(x) + log10f(x);
    *o++ = sinf(x);
    *o++ = cosf(x);
    *o++ = tanf(y / 8);
    *o++ = tanhf(y);
    *o++ = atan2f(y, x);
    *o++ = powf(x, y);
    *o++ = fabsf(y);
    *o++ = fminf(x, y) - fmaxf(x, 2.0f);
    *o++ = floorf(y) * 100 + ceilf(y);
    *o++ = roundf(y) * 100 + truncf(y);
    *o++ = fmodf(y, 0.7f);
    *o++ = fmaf(x, y, 1.0f);
    *o++ = x / y;
    *o++ = erff(y);
    *o++ = copysignf(x, y);
    *o++ = sqrt(2.0 * x) + exp(-1.0 * x);
    *o++ = abs((int)y) + hypotf(x, y);
    *o++ = acosf(y / 8) + asinf(y / 8);
    *o++ = cbrtf(y) + log1pf(x);
}
