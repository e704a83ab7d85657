/* Qt asks this library for rare text encodings. The stand-in says that it knows none. */
__declspec(dllexport) int ucnv_countAvailable(void) { return 0; }
__declspec(dllexport) void *ucnv_open(const char *name, int *error) { *error = 1; return 0; }
