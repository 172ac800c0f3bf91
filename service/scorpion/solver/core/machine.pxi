# What the compiled searches use in place of machine.py.

from libc.stdlib cimport calloc, free as release

ctypedef unsigned long long Bits
ctypedef unsigned char Places[72]
ctypedef const unsigned char* Bytes
ctypedef unsigned char* Buffer
ctypedef int* Ints
ctypedef Bits* Words

cdef extern from * nogil:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    #define __builtin_ctzll _tzcnt_u64
    #define __builtin_popcountll __popcnt64
    #endif
    """
    int lowest "__builtin_ctzll"(Bits bits)
    int count "__builtin_popcountll"(Bits bits)
    # A borrowed reference, which needs no GIL.
    void* item "PyTuple_GET_ITEM"(object items, Py_ssize_t index)


cdef inline Bits bit(int index) noexcept nogil:
    return 1ULL << index


cdef inline Bits scramble(Bits bits) noexcept nogil:
    bits += 0x9E3779B97F4A7C15ULL
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL
    return bits ^ bits >> 31


cdef void* zeroed(size_t size, size_t width) except NULL:
    cdef void* block = calloc(size, width)
    if block == NULL:
        raise MemoryError()
    return block


cdef Ints new_ints(size_t size) except NULL:
    return <Ints>zeroed(size, sizeof(int))


cdef Words new_words(size_t size) except NULL:
    return <Words>zeroed(size, sizeof(Bits))
