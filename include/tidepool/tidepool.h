/* Tidepool's C API, for running ONNX models from C99 or through another language's foreign function
 * interface.
 *
 * A function that returns a tidepool_status changes none of its output parameters when it fails, and
 * tidepool_get_last_error() then gives the cause. No C++ exception leaves a function. Pointer arguments must
 * not be null unless stated. Handles are independent, and may be released in any order. */
#ifndef TIDEPOOL_TIDEPOOL_H
#define TIDEPOOL_TIDEPOOL_H

#include <stddef.h>
#include <stdint.h>

#define TIDEPOOL_API __attribute__((visibility("default")))

/* NOLINTBEGIN(modernize-use-using) */
#ifdef __cplusplus
extern "C"
{
#endif

/** A compiled model with prepacked weights. It is immutable, so any threads may share it. */
typedef struct tidepool_model tidepool_model;
/** The inputs, working memory and outputs for running a model. One thread may use it at a time. */
typedef struct tidepool_session tidepool_session;
/** A dense, row-major tensor in host memory. The handle is immutable, so any threads may share it. */
typedef struct tidepool_tensor tidepool_tensor;

typedef int32_t tidepool_status;
enum
{
    TIDEPOOL_OK = 0,
    /** A null pointer, an unknown name or enumerator, or a tensor that the model does not accept. */
    TIDEPOOL_INVALID_ARGUMENT = 1,
    /** The model is unreadable, malformed or unsupported, or the device is unavailable. */
    TIDEPOOL_LOAD_FAILED = 2,
    /** An allocation failed, or would exceed the session's memory budget. */
    TIDEPOOL_OUT_OF_MEMORY = 3,
    /** Any other failure, such as a missing input, incompatible shapes or an index out of range. */
    TIDEPOOL_RUN_FAILED = 4
};

/** The values are those of ONNX's TensorProto.DataType. */
typedef int32_t tidepool_data_type;
enum
{
    TIDEPOOL_FLOAT32 = 1,
    TIDEPOOL_UINT8   = 2,
    TIDEPOOL_INT8    = 3,
    TIDEPOOL_INT32   = 6,
    TIDEPOOL_INT64   = 7,
    /** One byte, 0 or 1. */
    TIDEPOOL_BOOL    = 9,
    TIDEPOOL_FLOAT16 = 10
};

typedef int32_t tidepool_device;
enum
{
    TIDEPOOL_DEVICE_CPU = 0,
    /** The default OpenCL device, which the environment variable TIDEPOOL_CL_DEVICE can select. */
    TIDEPOOL_DEVICE_OPENCL = 1
};

/** The reduced precision that a float32 model may use internally. Inputs and outputs keep their types. */
typedef int32_t tidepool_precision;
enum
{
    TIDEPOOL_PRECISION_FLOAT32 = 0,
    /** On OpenCL, weights and intermediate values are stored as float16. */
    TIDEPOOL_PRECISION_FLOAT16 = 1,
    /** On a CPU where it is faster, GEMMs with constant weights round their operands to bfloat16. */
    TIDEPOOL_PRECISION_BFLOAT16 = 2
};

/** An input or an output, as the model declares it. */
typedef struct tidepool_value_info
{
    const char        *name;
    tidepool_data_type type;
    /** -1 if the model does not declare it. */
    int32_t rank;
    /** `rank` extents, outermost first. A dynamic one is -1. */
    const int64_t *shape;
} tidepool_value_info;

typedef struct tidepool_tensor_info
{
    tidepool_data_type type;
    int32_t            rank;
    /** `rank` extents, outermost first. */
    const int64_t *shape;
    /** Null for a tensor that is only a description. */
    const void *data;
    size_t      size_bytes;
} tidepool_tensor_info;

typedef struct tidepool_memory_requirements
{
    /** All intermediate values and workspaces, as planned. The memory budget applies to this. */
    size_t arena_bytes;
    /** Peak live bytes in the arena: the lower bound of any plan. */
    size_t lower_bound_bytes;
    /** The outputs, which are outside the arena. */
    size_t output_bytes;
    /** The values that determine shapes. The memory budget applies to this separately. */
    size_t reshape_bytes;
} tidepool_memory_requirements;

typedef struct tidepool_memory_statistics
{
    /** The arena that the current shapes need. */
    size_t planned_bytes;
    /** Peak live bytes at the current shapes: the lower bound of any plan. */
    size_t lower_bound_bytes;
    /** The same values without memory sharing. */
    size_t unshared_bytes;
    /** The arena that is allocated now. */
    size_t held_bytes;
    /** The maximum of `held_bytes` so far. */
    size_t peak_bytes;
    /** How many times a run has grown the arena. */
    size_t growth_count;
} tidepool_memory_statistics;

/** Returns the library's version, such as "0.1.0". */
TIDEPOOL_API const char *tidepool_get_version(void);

/** Returns the message of the calling thread's last failure, or "" if there was none. It is valid until
 * the thread's next failure, and truncated to 4,095 bytes. */
TIDEPOOL_API const char *tidepool_get_last_error(void);

/* Models */

/** Loads and compiles the ONNX file at `path`. The model keeps no reference to the file. */
TIDEPOOL_API tidepool_status tidepool_load_model(const char *path, tidepool_device device,
                                                 tidepool_precision precision, tidepool_model **model);

/** Compiles the ONNX model in `size_bytes` bytes at `data`, which are not needed after the call. The
 * model must have no external data. */
TIDEPOOL_API tidepool_status tidepool_parse_model(const void *data, size_t size_bytes, tidepool_device device,
                                                  tidepool_precision precision, tidepool_model **model);

/** Gives an array of the model's `count` inputs, which is valid until `model` is released. */
TIDEPOOL_API tidepool_status tidepool_get_model_inputs(const tidepool_model       *model,
                                                       const tidepool_value_info **inputs, size_t *count);

/** Gives an array of the model's `count` outputs, which is valid until `model` is released. */
TIDEPOOL_API tidepool_status tidepool_get_model_outputs(const tidepool_model       *model,
                                                        const tidepool_value_info **outputs, size_t *count);

/** Ignores null. */
TIDEPOOL_API void tidepool_release_model(tidepool_model *model);

/* Tensors */

/** Creates a tensor on the caller's `data` without copying it. `data` must be aligned for `type`, and
 * valid in every later call that reads it through a session. With null `data` the tensor is a
 * description, which is sufficient for tidepool_plan_memory(). `shape` is copied, and may be null if
 * `rank` is 0. */
TIDEPOOL_API tidepool_status tidepool_wrap_tensor(tidepool_data_type type, const int64_t *shape, int32_t rank,
                                                  const void *data, tidepool_tensor **tensor);

/** Creates a tensor that owns a copy of `data`, for a caller whose memory may move or be freed. */
TIDEPOOL_API tidepool_status tidepool_create_tensor(tidepool_data_type type, const int64_t *shape,
                                                    int32_t rank, const void *data, tidepool_tensor **tensor);

/** The pointers in `info` are valid until `tensor` is released. */
TIDEPOOL_API tidepool_status tidepool_get_tensor_info(const tidepool_tensor *tensor,
                                                      tidepool_tensor_info  *info);

/** Ignores null. */
TIDEPOOL_API void tidepool_release_tensor(tidepool_tensor *tensor);

/* Sessions. After a failure a session remains usable. */

/** Creates a session that shares the weights of `model`. */
TIDEPOOL_API tidepool_status tidepool_create_session(const tidepool_model *model, tidepool_session **session);

/** Gives the session its own pool of `thread_count` threads, the caller included, up to 1,024. With 0,
 * the default, it shares the process's pool, which has a thread for each usable core. */
TIDEPOOL_API tidepool_status tidepool_set_thread_count(tidepool_session *session, uint32_t thread_count);

/** Limits the arena to `budget_bytes`; SIZE_MAX, the default, is no limit. This call, and any later plan
 * or run, fails with TIDEPOOL_OUT_OF_MEMORY if its shapes need more. */
TIDEPOOL_API tidepool_status tidepool_set_memory_budget(tidepool_session *session, size_t budget_bytes);

/** Sets input `name` for all later runs, without copying the elements. Runs never write to them. The
 * handle `tensor` may be released after the call. */
TIDEPOOL_API tidepool_status tidepool_set_input(tidepool_session *session, const char *name,
                                                const tidepool_tensor *tensor);

/** Makes later runs write output `name` to `data`. A run fails if `size_bytes` is too small, or if `data`
 *  overlaps an input or another output. Null `data` restores session-owned memory. */
TIDEPOOL_API tidepool_status tidepool_bind_output(tidepool_session *session, const char *name, void *data,
                                                  size_t size_bytes);

/** Plans the arena for the current inputs without allocating it. Only the inputs whose values determine a
 * shape need data. */
TIDEPOOL_API tidepool_status tidepool_plan_memory(tidepool_session             *session,
                                                  tidepool_memory_requirements *requirements);

/** Creates a description of output `name` for the current inputs, without running the model. */
TIDEPOOL_API tidepool_status tidepool_describe_output(tidepool_session *session, const char *name,
                                                      tidepool_tensor **tensor);

/** Runs the model at the shapes of the current inputs, and returns when the outputs are complete. */
TIDEPOOL_API tidepool_status tidepool_run_session(tidepool_session *session);

/** Creates a tensor that shares output `name` of the last run, without a copy. Unless the output is
 * bound, its elements stay valid and unchanged until the tensor is released. It may be an input of a
 * later run. */
TIDEPOOL_API tidepool_status tidepool_get_output(const tidepool_session *session, const char *name,
                                                 tidepool_tensor **tensor);

TIDEPOOL_API tidepool_status tidepool_get_memory_statistics(const tidepool_session     *session,
                                                            tidepool_memory_statistics *statistics);

/** Frees the memory that the session holds beyond what its current shapes need. */
TIDEPOOL_API tidepool_status tidepool_trim_memory(tidepool_session *session);

/** Ignores null. */
TIDEPOOL_API void tidepool_release_session(tidepool_session *session);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-use-using) */

#endif
