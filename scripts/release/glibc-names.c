// Neither Debian nor conda-forge has a Node for musl. With these names of glibc's, musl's loader can start
// the usual one, and then musl is the only C library in the process. This is for tests only.
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The checks of _FORTIFY_SOURCE are left out, so their last argument, the room in the buffer, goes unread.
void* __memcpy_chk(void* to, const void* from, size_t size) { return memcpy(to, from, size); }
void* __memmove_chk(void* to, const void* from, size_t size) { return memmove(to, from, size); }
void* __memset_chk(void* to, int byte, size_t size) { return memset(to, byte, size); }
char* __strcpy_chk(char* to, const char* from) { return strcpy(to, from); }
char* __strcat_chk(char* to, const char* from) { return strcat(to, from); }
char* __realpath_chk(const char* path, char* to) { return realpath(path, to); }
ssize_t __read_chk(int file, void* to, size_t size) { return read(file, to, size); }
ssize_t __pread_chk(int file, void* to, size_t size, off_t at) { return pread(file, to, size, at); }

size_t __fread_chk(void* to, size_t room, size_t size, size_t count, FILE* file) {
  return fread(to, size, count, file);
}
int __vfprintf_chk(FILE* file, int flag, const char* format, va_list values) {
  return vfprintf(file, format, values);
}
int __vsnprintf_chk(char* to, size_t size, int flag, size_t room, const char* format, va_list values) {
  return vsnprintf(to, size, format, values);
}

#define WITH_VALUES(call)     \
  {                           \
    va_list values;           \
    va_start(values, format); \
    const int count = call;   \
    va_end(values);           \
    return count;             \
  }
int __printf_chk(int flag, const char* format, ...) WITH_VALUES(vprintf(format, values));
int __fprintf_chk(FILE* file, int flag, const char* format, ...) WITH_VALUES(vfprintf(file, format, values));
int __snprintf_chk(char* to, size_t size, int flag, size_t room, const char* format, ...)
    WITH_VALUES(vsnprintf(to, size, format, values));

int __open_2(const char* path, int flags) { return open(path, flags); }
char* __strdup(const char* text) { return strdup(text); }
const char* gnu_get_libc_version(void) { return "0.0"; }
int __register_atfork(void (*before)(void), void (*parent)(void), void (*child)(void)) {
  return pthread_atfork(before, parent, child);
}

// libstdc++ believes that there are threads only if it finds this.
int __pthread_key_create(pthread_key_t* key, void (*destroy)(void*)) {
  return pthread_key_create(key, destroy);
}

// musl has this name too, but its function gives a status.
char* gnuStrerror(int error) __asm__("strerror_r");
char* gnuStrerror(int error) { return strerror(error); }

void* __libc_stack_end;
unsigned __cpu_model[4];
void __cpu_indicator_init(void) {}

#define UNREACHED(name) \
  void name(void) { abort(); }
UNREACHED(__fdelt_chk)
UNREACHED(__poll_chk)
UNREACHED(__strftime_l)
UNREACHED(__syslog_chk)
UNREACHED(backtrace)
UNREACHED(backtrace_symbols)
UNREACHED(getcontext)
UNREACHED(makecontext)
UNREACHED(setcontext)
