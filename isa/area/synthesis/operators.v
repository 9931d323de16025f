// The operators that the terms of a meaning become, each W bits wide.

module logic_gate #(parameter W = 32) (input [W-1:0] a, b, c, d, output [W-1:0] y);
  // Half exclusive, half not: the model does not tell them apart.
  assign y = {a[W-1:W/2] ^ b[W-1:W/2], c[W/2-1:0] & d[W/2-1:0]};
endmodule

module adder #(parameter W = 32) (input [W-1:0] a, b, output [W-1:0] y);
  assign y = a + b;
endmodule

// What it takes beyond `adder` is one carry-save stage.
module triple_adder #(parameter W = 32) (input [W-1:0] a, b, c, output [W-1:0] y);
  assign y = a + b + c;
endmodule

module equality #(parameter W = 32) (input [W-1:0] a, b, output y);
  assign y = a == b;
endmodule

module selector #(parameter W = 32) (input s, input [W-1:0] a, b, output [W-1:0] y);
  assign y = s ? a : b;
endmodule

module shifter #(parameter W = 32) (input [W-1:0] a, input [$clog2(W)-1:0] n, input fill,
                                    output [W-1:0] y);
  assign y = $signed({fill, a}) >>> n;
endmodule

module leading_zeros #(parameter W = 32) (input [W-1:0] a, output [$clog2(W):0] y);
  generate
    if (W == 1) assign y = ~a;
    else begin : halves
      localparam B = $clog2(W);
      wire [B-1:0] high, low;
      leading_zeros #(W / 2) upper (a[W-1:W/2], high);
      leading_zeros #(W / 2) lower (a[W/2-1:0], low);
      assign y = high[B-1] ? {low[B-1], low ^ (1'b1 << B - 1)} : {1'b0, high};
    end
  endgenerate
endmodule

module population #(parameter W = 32) (input [W-1:0] a, output reg [$clog2(W):0] y);
  integer i;
  always @* begin
    y = 0;
    for (i = 0; i < W; i = i + 1) y = y + a[i];
  end
endmodule

// P is the number of bits of the product that are kept.
module multiplier #(parameter W = 32, P = 64) (input [W-1:0] a, b, output [P-1:0] y);
  assign y = a * b;
endmodule

// A restoring array, one row for each bit of the quotient.
module divider #(parameter W = 32) (input [W-1:0] a, b, output reg [W-1:0] quotient, remainder);
  integer i;
  reg [W+1:0] trial;
  always @* begin
    remainder = 0;
    for (i = W - 1; i >= 0; i = i - 1) begin
      trial = {1'b0, remainder, a[i]} - b;
      quotient[i] = !trial[W+1];
      remainder = trial[W+1] ? {remainder, a[i]} : trial;
    end
  end
endmodule

module flip_flop #(parameter W = 32) (input clock, input [W-1:0] a, output reg [W-1:0] y);
  always @(posedge clock) y <= a;
endmodule

// One of N values, by a number.
module choice #(parameter N = 8, W = 32) (input [N*W-1:0] values, input [$clog2(N)-1:0] n,
                                          output reg [W-1:0] y);
  integer i;
  always @* begin
    y = 0;
    for (i = 0; i < N; i = i + 1) y = y | values[i*W+:W] & {W{n == i}};
  end
endmodule

// The 25 scalar meanings of the built-in ALU. What it takes beyond its operators is their steering.
module alu (input [31:0] a, b, c, input [4:0] operation, output reg [31:0] y);
  wire subtract = operation != 0, is_signed = operation[0];
  wire [32:0] sum = {is_signed & a[31], a} + ({is_signed & b[31], b} ^ {33{subtract}}) + subtract;
  wire less = sum[32], equal = a == b;
  wire [31:0] mirrored, shifted, unmirrored;
  wire [5:0] zeros;
  genvar g;
  generate
    for (g = 0; g < 32; g = g + 1) begin : mirror
      assign mirrored[g] = a[31-g], unmirrored[g] = shifted[31-g];
    end
  endgenerate
  shifter shift (operation == 13 ? mirrored : a, b[4:0], is_signed & a[31], shifted);
  leading_zeros count (a, zeros);
  always @*
    case (operation)
      0, 12: y = sum;
      1: y = a & b;
      2: y = a | b;
      3: y = a ^ b;
      4, 5: y = less ? a : b;
      6, 7: y = less ? b : a;
      8: y = equal;
      9: y = !equal;
      10, 11: y = less;
      13: y = unmirrored;
      14, 15: y = shifted;
      16, 17: y = less | equal;
      18: y = zeros;
      19: y = {{24{a[7]}}, a[7:0]};
      20: y = {{16{a[15]}}, a[15:0]};
      21: y = a[15:0];
      22: y = b << 14;
      23: y = a ? b : c;
      default: y = b;
    endcase
endmodule
