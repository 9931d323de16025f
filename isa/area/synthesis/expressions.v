// Operations of one's own, which the model is checked against.

module mix (input [31:0] a, output [31:0] y);
  assign y = (a << 4 ^ a >> 5) + a;
endmodule

module dot2 (input signed [31:0] a, b, c, output signed [31:0] y);
  assign y = $signed(a[15:0]) * $signed(b[15:0]) + $signed(a[31:16]) * $signed(b[31:16]) + c;
endmodule

module clamp (input signed [31:0] a, b, c, output signed [31:0] y);
  wire signed [31:0] raised = a < b ? b : a;
  assign y = raised < c ? raised : c;
endmodule

module hamming (input [31:0] a, b, c, output [31:0] y);
  wire [5:0] ones;
  population count (a ^ b, ones);
  assign y = ones + c;
endmodule
