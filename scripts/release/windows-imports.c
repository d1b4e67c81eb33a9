// An import library would tie the addon to a program named node.exe. So the addon holds the import table of
// Node-API itself, and fills it from whatever program loads it: Electron, Bun, or Node under another name.
// NODE_API_FUNCTIONS is X(name) for each function.
#include <windows.h>

// A call to a function that is declared dllimport goes through the pointer __imp_NAME.
#define X(name) FARPROC __imp_##name;
NODE_API_FUNCTIONS
#undef X

// The priority puts this before every constructor of C++.
__attribute__((constructor(101))) static void importNodeApi(void) {
  HMODULE host = GetModuleHandleW(L"libnode.dll");
  if (host == NULL) host = GetModuleHandleW(NULL);
#define X(name) __imp_##name = GetProcAddress(host, #name);
  NODE_API_FUNCTIONS
#undef X
}
