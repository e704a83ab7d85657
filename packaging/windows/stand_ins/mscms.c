/* Qt asks this library for the screen's color profile. The stand-in says that there is none. */
__declspec(dllexport) void *OpenColorProfileW(void) { return 0; }
