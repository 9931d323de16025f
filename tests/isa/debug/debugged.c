// The tests count on these line numbers.
int total;
short steps[4] = {-1, 2, -3, 4};
float scale = 0.5F;

__attribute__((noinline)) int paths(int n)
{
    if (n <= 1)
        return 1;
    const int fewer = paths(n - 1);
    return fewer * fewer + n;
}

int main(int argc, char **argv)
{
    total = paths(3);
    for (int i = 0; i < 4; i++)
        total += steps[i];
    if (argc > 1)
        argv[argc][8] = (char)scale;
    return total;
}
