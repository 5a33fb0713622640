long balance, last_change;

void deposit(long amount) {
#pragma throughline tag("money", "add")
  balance += amount;
#pragma throughline tag("money", "forget")
  last_change = 0;
  last_change = amount;
}

int main(void) { deposit(5); }
