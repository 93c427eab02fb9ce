/* The library's version, and what each status means. */
#include "device.h"

const char *wf_version(void)
{
    return WF_VERSION;
}

const char *wf_strerror(wf_status status)
{
    switch (status) {
    case WF_OK:
        return "no error";
    case WF_ERROR_NULL:
        return "a pointer is NULL: only init, and an array of no elements, may be";
    case WF_ERROR_MISALIGNED:
        return "a pointer is not aligned for its type: offset it by whole elements";
    case WF_ERROR_HOST_MEMORY:
        return "host memory was given to a device: copy it to memory from cudaMalloc or a device "
               "wf_vector, or use wf_host()";
    case WF_ERROR_DEVICE_MEMORY:
        return "device memory was given where host memory is needed: use wf_device() for such "
               "arrays, and keep init and the result in host memory";
    case WF_ERROR_OTHER_DEVICE:
        return "the memory belongs to another device: use a context for that device, or enable "
               "peer access";
    case WF_ERROR_TYPE:
        return "the types do not go together: give the result the input's type or, in a reduction, "
               "the 64-bit type of the same kind, or float for 16-bit floats; indices are integers";
    case WF_ERROR_OPERATOR:
        return "this call has no such operator or direction: use one that its header lists";
    case WF_ERROR_EMPTY:
        return "a result may have no elements to come from: give an init, if the call takes one, "
               "or else at least one element for each result";
    case WF_ERROR_TOO_LARGE:
        return "n is above the limit: check that it is not a negative number, or split the work";
    case WF_ERROR_TEMP_STORAGE:
        return "the temp storage is too small: call with temp NULL to learn the size for this n";
    case WF_ERROR_OUT_OF_MEMORY:
        return "out of memory: free some, and call again";
    case WF_ERROR_NO_DEVICE:
        return "there is no such CUDA device, or its driver is missing or too old: check "
               "nvidia-smi, or use wf_host()";
    case WF_ERROR_NO_CUDA:
        return "this code was built without CUDA: use wf_host(), or build the library with nvcc "
               "and keep your own operators in a .cu file";
    case WF_ERROR_WRONG_ARCH:
        return "no kernel was built that this card and driver can run: build again for this card";
    case WF_ERROR_OVERLAP:
        return "an output overlaps another array: separate them or, if this call works in place, "
               "make them the same array";
    case WF_ERROR_INDEX:
        return "an index is negative or past the end: keep it below the size of the array or "
               "vector";
    case WF_ERROR_OFFSETS:
        return "the offsets are negative, fall or pass n: give one more than there are segments, "
               "in "
               "rising order from 0 to at most n";
    case WF_ERROR_SHAPE:
        return "there is no such shape: give wf_force_shape or WARPFOLD_SHAPE t4, l4 or a100";
    case WF_ERROR_BINS:
        return "the bins are not valid: give finite bounds with low < high, and 1 to 2^31 bins";
    case WF_ERROR_K:
        return "k is above the number of columns: ask for at most a whole row";
    case WF_ERROR_INDEX_TYPE:
        return "n is too large for the type of the indices to be written: use 64-bit integers";
    case WF_ERROR_EPSILON:
        return "epsilon is negative, too large or NaN: give one from 0 to FLT_MAX, such as 1e-6";
    default:
        if (status > WF_ERROR_CUDA && status <= WF_ERROR_CUDA_LAST)
            return wf_device_error_text((int)(status - WF_ERROR_CUDA));
        return "not a Warpfold status";
    }
}
