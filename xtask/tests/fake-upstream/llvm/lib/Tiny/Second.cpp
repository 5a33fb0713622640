int second() { return 2; }

#ifdef CLASH
static int twin;
#endif
