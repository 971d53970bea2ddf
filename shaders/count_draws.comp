// Finds how many of a list's commands there are up to the last one that draws anything.
layout(local_size_x = 256) in;
layout(location = 0) uniform int first;  // the word of the first command's count of instances
layout(location = 1) uniform int stride;
layout(location = 2) uniform int commands;
layout(std430, binding = 6) readonly buffer Lists { int lists[]; };
layout(std430, binding = 8) writeonly buffer Count { int count; };

shared int end;

void main() {
  if (gl_LocalInvocationIndex == 0) end = 0;
  barrier();
  int own_end = 0;
  for (int command = int(gl_LocalInvocationIndex); command < commands; command += int(gl_WorkGroupSize.x)) {
    if (lists[first + stride * command] > 0) own_end = command + 1;
  }
  atomicMax(end, own_end);
  barrier();
  if (gl_LocalInvocationIndex == 0) count = end;
}
