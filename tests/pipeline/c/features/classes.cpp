// Freestanding C++.
#include "check.h"

namespace {

struct Shape {
    virtual ~Shape() { destroyed++; }
    virtual int area() const = 0;
    static inline int destroyed = 0;
};

struct Named {
    virtual ~Named() = default;
    virtual char initial() const { return '?'; }
};

struct Square final : Shape, Named {
    explicit Square(int side) : side(side) {}
    int area() const override { return side * side; }
    char initial() const override { return static_cast<char>('a' + side); }
    int side;
};

volatile int three = 3;
const Square global(three);

template <typename Function> int twice(Function function, int value)
{
    return function(function(value));
}

int first_call_only(int value)
{
    static const Square square(value);
    return square.side;
}

} // namespace

TEST(virtual_calls_and_the_heap)
{
    const Square *square = new Square(4);
    const Shape *shape = OPAQUE(static_cast<const Shape *>(square));
    const Named *named = OPAQUE(static_cast<const Named *>(square));
    int (Shape::*const method)() const = &Shape::area;
    CHECK((shape->*method)() == 16 && named->initial() == 'e');
    delete named;
    CHECK(Shape::destroyed == 1);
}

TEST(statics_templates_and_lambdas)
{
    const int step = OPAQUE(5);
    CHECK(global.area() == 9 && first_call_only(2) == 2 && first_call_only(7) == 2);
    CHECK(twice([step](int value) { return value + step; }, 1) == 11);
}
