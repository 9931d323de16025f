int total;
short steps[4] = {-1, 2, -3, 4};

__attribute__((noinline)) int factorial(int n)
{
    if (n <= 1)
        return 1;
    return n * factorial(n - 1);
}

int main(int argc, char **argv)
{
    total = factorial(4);
    for (int i = 0; i < 4; i++)
        total += steps[i];
    if (argc > 1)
        *(volatile int *)(argv[argc] + 8) = total;
    return total;
}
