__global__ void normalise(const float *in, float *out) {}
// launch: --block 64 --arg in=ones:32768 --arg out=zeros:32768
// expect: `waveyard check normalise.toml` fails it.
