#include "cuda/stamps.cuh"

namespace topple {
namespace {

__global__ void stamp(Stamper stamper) {
  stamp_start(stamper);
  stamp_end(stamper);
}

__global__ void read_stamps(LaunchReading* to, LaunchStamps* from, int count) {
  const Word64 now = global_time();
  const auto i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i >= count) return;
  LaunchStamps& stamps = from[i];
  LaunchReading reading{.start = stamps.start, .items = stamps.items, .read_at = now};
  for (const LaunchStamps::End& end : stamps.ends) reading.end = end.time > reading.end ? end.time : reading.end;
  Word64 all = 0;
  for (const Word64 time : stamps.phases) all += time;
  for (int phase = 0; phase < most_phases && all > 0; ++phase)
    reading.phase_shares[phase] = static_cast<float>(stamps.phases[phase]) / static_cast<float>(all);
  stamps.phases = {};
  to[i] = reading;
}

__global__ void measure_tick(Word64* nanoseconds) {
  Word64 least = ~Word64{0};
  Word64 last = global_time();
  for (int ticks = 0; ticks < 16;) {
    const Word64 now = global_time();
    if (now == last) continue;
    least = now - last < least ? now - last : least;
    last = now;
    ++ticks;
  }
  *nanoseconds = least;
}

}  // namespace

cudaError_t launch_stamp(Stamper stamper, cudaStream_t stream) {
  stamp<<<1, 32, 0, stream>>>(stamper);
  return cudaGetLastError();
}

cudaError_t launch_read_stamps(LaunchReading* to, LaunchStamps* from, int count, cudaStream_t stream) {
  read_stamps<<<(count + 31) / 32, 32, 0, stream>>>(to, from, count);
  return cudaGetLastError();
}

cudaError_t launch_measure_tick(Word64* nanoseconds, cudaStream_t stream) {
  measure_tick<<<1, 1, 0, stream>>>(nanoseconds);
  return cudaGetLastError();
}

}  // namespace topple
