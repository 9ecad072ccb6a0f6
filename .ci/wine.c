/* A bcryptprimitives.dll, which every Rust program loads and Wine 8 lacks. */

#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return RtlGenRandom(bytes, (ULONG)count);
}

/* Windows gives a program in a pseudo-console that console as its streams. Wine 8 leaves them unset. */
static void use_console(DWORD stream, const char *name) {
    HANDLE given = GetStdHandle(stream);
    if (given == NULL || given == INVALID_HANDLE_VALUE) {
        SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
        DWORD access = GENERIC_READ | GENERIC_WRITE, sharing = FILE_SHARE_READ | FILE_SHARE_WRITE;
        SetStdHandle(stream, CreateFileA(name, access, sharing, &inherited, OPEN_EXISTING, 0, NULL));
    }
}

BOOL WINAPI DllMain(HINSTANCE library, DWORD reason, LPVOID reserved) {
    (void)library, (void)reserved;
    if (reason == DLL_PROCESS_ATTACH) {
        use_console(STD_INPUT_HANDLE, "CONIN$");
        use_console(STD_OUTPUT_HANDLE, "CONOUT$");
        use_console(STD_ERROR_HANDLE, "CONOUT$");
    }
    return TRUE;
}
