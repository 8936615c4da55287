/* Counters that threads share, under one spelling. Each operation is a full barrier. */
#ifndef PUZZLECORE_ATOMICS_H
#define PUZZLECORE_ATOMICS_H

#include <stdint.h>

#if defined(_MSC_VER)
#include <intrin.h>
#define pc_atomic_read(counter) _InterlockedOr64((volatile __int64*)(counter), 0)
#define pc_atomic_add(counter, more) (_InterlockedExchangeAdd64((volatile __int64*)(counter), more) + (more))
#define pc_atomic_replace(counter, old, value) \
    (_InterlockedCompareExchange64((volatile __int64*)(counter), value, old) == (old))
#else
#define pc_atomic_read(counter) __atomic_load_n(counter, __ATOMIC_SEQ_CST)
#define pc_atomic_add(counter, more) __atomic_add_fetch(counter, more, __ATOMIC_SEQ_CST)
#define pc_atomic_replace(counter, old, value) __sync_bool_compare_and_swap(counter, old, value)
#endif

#if defined(_M_X64)
#define pc_spin_pause() _mm_pause()
#elif defined(__x86_64__)
#define pc_spin_pause() __builtin_ia32_pause()
#elif defined(__aarch64__) && defined(__GNUC__)
#define pc_spin_pause() __asm__ __volatile__("yield")
#else
#define pc_spin_pause() ((void)0)
#endif

#endif
