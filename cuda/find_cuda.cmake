# Sets use_cuda. The top level includes this, so that the tests can have kernels too.
set(use_cuda ${TOPPLE_CUDA})
if(TOPPLE_CUDA STREQUAL "AUTO")
  include(CheckLanguage)
  check_language(CUDA)
  set(use_cuda ${CMAKE_CUDA_COMPILER})
endif()

if(use_cuda)
  # The driver compiles the PTX on first use for any GPU that has no machine code here.
  set(TOPPLE_CUDA_ARCHITECTURES "75-virtual;90-real" CACHE STRING "GPUs to compile for, as in CUDA_ARCHITECTURES")
  set(CMAKE_CUDA_ARCHITECTURES ${TOPPLE_CUDA_ARCHITECTURES})
  enable_language(CUDA)
  find_package(CUDAToolkit 13 REQUIRED)
endif()
