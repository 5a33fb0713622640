typedef void (*handler)(int);

void on_open(int code);
void on_close(int code);
void on_error(int code);

void open_twice(int code);
void dispatch(int event, int code);
