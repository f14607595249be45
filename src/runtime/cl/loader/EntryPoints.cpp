// Defines OpenCL 3.0's functions, each of which calls its namesake in the library that is opened at run time.
// They are exported, as in ACL, so a program that calls OpenCL itself need not link it either.
#include "arm_compute/core/Export.h"
#include "src/runtime/cl/loader/OpenClLibrary.h"

#define CL_API_ENTRY TIDEPOOL_EXPORT
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#include <CL/opencl.h>

#include <atomic>
#include <tuple>

namespace
{
template <typename Function>
struct Signature;

template <typename Result, typename... Parameters>
struct Signature<Result(Parameters...)>
{
    using ResultType     = Result;
    using ParameterTypes = std::tuple<Parameters...>;
};

template <typename Function, std::size_t Index>
using Parameter = std::tuple_element_t<Index, typename Signature<Function>::ParameterTypes>;

/// Calls the library's function `name`, whose address is cached in `target`. If it is absent, reports an
/// error as that function would: in its result, or else through its last parameter.
template <typename Result, typename... Parameters>
Result forward_call(std::atomic<Result (*)(Parameters...)> &target, const char *name, Parameters... arguments)
{
    using namespace arm_compute::gpu;
    auto *function = target.load(std::memory_order_acquire);
    if (function == nullptr)
    {
        function = reinterpret_cast<Result (*)(Parameters...)>(find_opencl_function(name));
        target.store(function, std::memory_order_release);
    }
    if (function != nullptr)
    {
        return function(arguments...);
    }

    const cl_int error =
        get_opencl_library_error().empty() ? CL_INVALID_OPERATION : CL_PLATFORM_NOT_FOUND_KHR;
    if constexpr (std::is_same_v<Result, cl_int>)
    {
        return error;
    }
    else
    {
        auto last_argument = std::get<sizeof...(Parameters) - 1>(std::tuple(arguments...));
        if constexpr (std::is_same_v<decltype(last_argument), cl_int *>)
        {
            if (last_argument != nullptr)
            {
                *last_argument = error;
            }
        }
        return Result();
    }
}
} // namespace

// The types come from Khronos's declarations, so a wrong parameter count does not compile.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define PARAMETERS_0(f)
#define PARAMETERS_1(f) Parameter<decltype(f), 0> a0
#define PARAMETERS_2(f) PARAMETERS_1(f), Parameter<decltype(f), 1> a1
#define PARAMETERS_3(f) PARAMETERS_2(f), Parameter<decltype(f), 2> a2
#define PARAMETERS_4(f) PARAMETERS_3(f), Parameter<decltype(f), 3> a3
#define PARAMETERS_5(f) PARAMETERS_4(f), Parameter<decltype(f), 4> a4
#define PARAMETERS_6(f) PARAMETERS_5(f), Parameter<decltype(f), 5> a5
#define PARAMETERS_7(f) PARAMETERS_6(f), Parameter<decltype(f), 6> a6
#define PARAMETERS_8(f) PARAMETERS_7(f), Parameter<decltype(f), 7> a7
#define PARAMETERS_9(f) PARAMETERS_8(f), Parameter<decltype(f), 8> a8
#define PARAMETERS_10(f) PARAMETERS_9(f), Parameter<decltype(f), 9> a9
#define PARAMETERS_11(f) PARAMETERS_10(f), Parameter<decltype(f), 10> a10
#define PARAMETERS_12(f) PARAMETERS_11(f), Parameter<decltype(f), 11> a11
#define PARAMETERS_13(f) PARAMETERS_12(f), Parameter<decltype(f), 12> a12
#define PARAMETERS_14(f) PARAMETERS_13(f), Parameter<decltype(f), 13> a13

#define ARGUMENTS_0
#define ARGUMENTS_1 ARGUMENTS_0, a0
#define ARGUMENTS_2 ARGUMENTS_1, a1
#define ARGUMENTS_3 ARGUMENTS_2, a2
#define ARGUMENTS_4 ARGUMENTS_3, a3
#define ARGUMENTS_5 ARGUMENTS_4, a4
#define ARGUMENTS_6 ARGUMENTS_5, a5
#define ARGUMENTS_7 ARGUMENTS_6, a6
#define ARGUMENTS_8 ARGUMENTS_7, a7
#define ARGUMENTS_9 ARGUMENTS_8, a8
#define ARGUMENTS_10 ARGUMENTS_9, a9
#define ARGUMENTS_11 ARGUMENTS_10, a10
#define ARGUMENTS_12 ARGUMENTS_11, a11
#define ARGUMENTS_13 ARGUMENTS_12, a12
#define ARGUMENTS_14 ARGUMENTS_13, a13

#define FORWARD(name, parameter_count)                                                        \
    extern "C" Signature<decltype(name)>::ResultType name(PARAMETERS_##parameter_count(name)) \
    {                                                                                         \
        static constinit std::atomic<decltype(&name)> target{nullptr};                        \
        return forward_call(target, #name ARGUMENTS_##parameter_count);                       \
    }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
FORWARD(clBuildProgram, 6) FORWARD(clCloneKernel, 2) FORWARD(clCompileProgram, 9) FORWARD(clCreateBuffer, 5)
FORWARD(clCreateBufferWithProperties, 6) FORWARD(clCreateCommandQueue, 4)
FORWARD(clCreateCommandQueueWithProperties, 4) FORWARD(clCreateContext, 6) FORWARD(clCreateContextFromType, 5)
FORWARD(clCreateFromGLBuffer, 4) FORWARD(clCreateFromGLRenderbuffer, 4) FORWARD(clCreateFromGLTexture, 6)
FORWARD(clCreateFromGLTexture2D, 6) FORWARD(clCreateFromGLTexture3D, 6) FORWARD(clCreateImage, 6)
FORWARD(clCreateImage2D, 8) FORWARD(clCreateImage3D, 10) FORWARD(clCreateImageWithProperties, 7)
FORWARD(clCreateKernel, 3) FORWARD(clCreateKernelsInProgram, 4) FORWARD(clCreatePipe, 6)
FORWARD(clCreateProgramWithBinary, 7) FORWARD(clCreateProgramWithBuiltInKernels, 5)
FORWARD(clCreateProgramWithIL, 4) FORWARD(clCreateProgramWithSource, 5) FORWARD(clCreateSampler, 5)
FORWARD(clCreateSamplerWithProperties, 3) FORWARD(clCreateSubBuffer, 5) FORWARD(clCreateSubDevices, 5)
FORWARD(clCreateUserEvent, 2) FORWARD(clEnqueueAcquireGLObjects, 6) FORWARD(clEnqueueBarrier, 1)
FORWARD(clEnqueueBarrierWithWaitList, 4) FORWARD(clEnqueueCopyBuffer, 9) FORWARD(clEnqueueCopyBufferRect, 13)
FORWARD(clEnqueueCopyBufferToImage, 9) FORWARD(clEnqueueCopyImage, 9) FORWARD(clEnqueueCopyImageToBuffer, 9)
FORWARD(clEnqueueFillBuffer, 9) FORWARD(clEnqueueFillImage, 8) FORWARD(clEnqueueMapBuffer, 10)
FORWARD(clEnqueueMapImage, 12) FORWARD(clEnqueueMarker, 2) FORWARD(clEnqueueMarkerWithWaitList, 4)
FORWARD(clEnqueueMigrateMemObjects, 7) FORWARD(clEnqueueNDRangeKernel, 9) FORWARD(clEnqueueNativeKernel, 10)
FORWARD(clEnqueueReadBuffer, 9) FORWARD(clEnqueueReadBufferRect, 14) FORWARD(clEnqueueReadImage, 11)
FORWARD(clEnqueueReleaseGLObjects, 6) FORWARD(clEnqueueSVMFree, 8) FORWARD(clEnqueueSVMMap, 8)
FORWARD(clEnqueueSVMMemFill, 8) FORWARD(clEnqueueSVMMemcpy, 8) FORWARD(clEnqueueSVMMigrateMem, 8)
FORWARD(clEnqueueSVMUnmap, 5) FORWARD(clEnqueueTask, 5) FORWARD(clEnqueueUnmapMemObject, 6)
FORWARD(clEnqueueWaitForEvents, 3) FORWARD(clEnqueueWriteBuffer, 9) FORWARD(clEnqueueWriteBufferRect, 14)
FORWARD(clEnqueueWriteImage, 11) FORWARD(clFinish, 1) FORWARD(clFlush, 1) FORWARD(clGetCommandQueueInfo, 5)
FORWARD(clGetContextInfo, 5) FORWARD(clGetDeviceAndHostTimer, 3) FORWARD(clGetDeviceIDs, 5)
FORWARD(clGetDeviceInfo, 5) FORWARD(clGetEventInfo, 5) FORWARD(clGetEventProfilingInfo, 5)
FORWARD(clGetExtensionFunctionAddress, 1) FORWARD(clGetExtensionFunctionAddressForPlatform, 2)
FORWARD(clGetGLObjectInfo, 3) FORWARD(clGetGLTextureInfo, 5) FORWARD(clGetHostTimer, 2)
FORWARD(clGetImageInfo, 5) FORWARD(clGetKernelArgInfo, 6) FORWARD(clGetKernelInfo, 5)
FORWARD(clGetKernelSubGroupInfo, 8) FORWARD(clGetKernelWorkGroupInfo, 6) FORWARD(clGetMemObjectInfo, 5)
FORWARD(clGetPipeInfo, 5) FORWARD(clGetPlatformIDs, 3) FORWARD(clGetPlatformInfo, 5)
FORWARD(clGetProgramBuildInfo, 6) FORWARD(clGetProgramInfo, 5) FORWARD(clGetSamplerInfo, 5)
FORWARD(clGetSupportedImageFormats, 6) FORWARD(clLinkProgram, 9) FORWARD(clReleaseCommandQueue, 1)
FORWARD(clReleaseContext, 1) FORWARD(clReleaseDevice, 1) FORWARD(clReleaseEvent, 1)
FORWARD(clReleaseKernel, 1) FORWARD(clReleaseMemObject, 1) FORWARD(clReleaseProgram, 1)
FORWARD(clReleaseSampler, 1) FORWARD(clRetainCommandQueue, 1) FORWARD(clRetainContext, 1)
FORWARD(clRetainDevice, 1) FORWARD(clRetainEvent, 1) FORWARD(clRetainKernel, 1) FORWARD(clRetainMemObject, 1)
FORWARD(clRetainProgram, 1) FORWARD(clRetainSampler, 1) FORWARD(clSVMAlloc, 4) FORWARD(clSVMFree, 2)
FORWARD(clSetContextDestructorCallback, 3) FORWARD(clSetDefaultDeviceCommandQueue, 3)
FORWARD(clSetEventCallback, 4) FORWARD(clSetKernelArg, 4) FORWARD(clSetKernelArgSVMPointer, 3)
FORWARD(clSetKernelExecInfo, 4) FORWARD(clSetMemObjectDestructorCallback, 3)
FORWARD(clSetProgramReleaseCallback, 3) FORWARD(clSetProgramSpecializationConstant, 4)
FORWARD(clSetUserEventStatus, 2) FORWARD(clUnloadCompiler, 0) FORWARD(clUnloadPlatformCompiler, 1)
FORWARD(clWaitForEvents, 2)
    // clang-format on
