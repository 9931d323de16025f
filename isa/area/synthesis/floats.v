// Single precision, rounding to nearest even. Subnormals are flushed and NaNs are not told from
// infinities, so a full IEEE unit is somewhat larger.

// `fraction` has its leading one in bit 25, then 23 bits, a guard bit and a sticky bit.
module float_round (input sign, input signed [9:0] exponent, input [25:0] fraction,
                    output [31:0] y);
  wire up = fraction[1] & (fraction[0] | fraction[2]);
  wire [30:0] rounded = {exponent[7:0], fraction[24:2]} + up;
  assign y = {sign, exponent <= 0 || !fraction[25] ? 31'd0 : exponent >= 255 ? 31'h7f800000 : rounded};
endmodule

module float_adder (input [31:0] a, b, output [31:0] y);
  wire swap = a[30:0] < b[30:0];
  wire [31:0] larger = swap ? b : a, smaller = swap ? a : b;
  wire [7:0] gap = larger[30:23] - smaller[30:23];
  wire [49:0] aligned = {|smaller[30:23], smaller[22:0], 26'd0} >> (gap > 26 ? 5'd26 : gap[4:0]);
  wire subtract = a[31] ^ b[31];
  wire [27:0] addend = {1'b0, aligned[49:24], |aligned[23:0]} ^ {28{subtract}};
  wire [27:0] sum = {1'b0, |larger[30:23], larger[22:0], 3'd0} + addend + subtract;
  wire [5:0] zeros;
  leading_zeros #(32) count ({sum, 4'd0}, zeros);
  wire [27:0] normal = sum << zeros[4:0];
  float_round round (larger[31], larger[30:23] + 10'd1 - zeros, {normal[27:3], |normal[2:0]}, y);
endmodule

module float_multiplier (input [31:0] a, b, output [31:0] y);
  wire [47:0] product = {|a[30:23], a[22:0]} * {|b[30:23], b[22:0]};
  wire [47:0] normal = product[47] ? product : product << 1;
  float_round round (a[31] ^ b[31], a[30:23] + b[30:23] - 10'd127 + product[47],
                     {normal[47:23], |normal[22:0]}, y);
endmodule

// The model takes a square root for the same array.
module float_divider (input [31:0] a, b, output [31:0] y);
  integer i;
  reg [25:0] quotient, trial;
  reg [24:0] remainder;
  always @* begin
    remainder = {|a[30:23], a[22:0]};
    for (i = 25; i >= 0; i = i - 1) begin
      trial = remainder - {1'b1, b[22:0]};
      quotient[i] = !trial[25];
      remainder = (trial[25] ? remainder : trial[24:0]) << 1;
    end
  end
  float_round round (a[31] ^ b[31], a[30:23] - b[30:23] + 10'd126 + quotient[25],
                     quotient[25] ? quotient | (|remainder) : {quotient[24:0], |remainder}, y);
endmodule

// To and from a signed integer.
module float_converter (input [31:0] a, input to_float, output [31:0] y);
  wire [31:0] magnitude = a[31] ? -a : a, as_float;
  wire [5:0] zeros;
  leading_zeros #(32) count (magnitude, zeros);
  wire [31:0] normal = magnitude << zeros[4:0];
  float_round round (a[31], 10'd158 - zeros, {normal[31:7], |normal[6:0]}, as_float);
  wire [7:0] gap = 8'd158 - a[30:23];
  wire [31:0] whole = gap > 31 ? 0 : {1'b1, a[22:0], 8'd0} >> gap[4:0];
  assign y = to_float ? as_float : a[31] ? -whole : whole;
endmodule
