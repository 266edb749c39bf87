// The source of random bytes that Rust's standard library loads on Windows 10, and that Wine 8 lacks.

#include <windows.h>
// This one needs the types of the first.
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T length) {
    return RtlGenRandom(bytes, (ULONG)length);
}
