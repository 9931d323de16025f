// The parts of a core that no meaning describes.

// Flip-flops, with a multiplexer for each read port. Register numbers have five bits.
module register_file #(parameter N = 32, R = 3, P = 1, W = 32) (
    input clock, input [R*5-1:0] read_numbers, output [R*W-1:0] reads,
    input [P-1:0] enables, input [P*5-1:0] write_numbers, input [P*W-1:0] writes);
  localparam B = $clog2(N);
  reg [N*W-1:0] cells;
  genvar g;
  generate
    for (g = 0; g < N; g = g + 1) begin : register
      integer p;
      reg [P-1:0] hit;
      reg [W-1:0] next;
      always @* begin
        for (p = 0; p < P; p = p + 1) hit[p] = enables[p] && write_numbers[p*5+:B] == g;
        next = cells[g*W+:W] & {W{hit == 0}};
        for (p = 0; p < P; p = p + 1) next = next | writes[p*W+:W] & {W{hit[p]}};
      end
      always @(posedge clock) cells[g*W+:W] <= next;
    end
    for (g = 0; g < R; g = g + 1) begin : port
      choice #(N, W) read (cells, read_numbers[g*5+:B], reads[g*W+:W]);
    end
  endgenerate
endmodule

// One operand, from the register file or from one of P results that are about to be written.
module bypass #(parameter P = 2, W = 32) (
    input [4:0] number, input [W-1:0] stored,
    input [P-1:0] enables, input [P*5-1:0] numbers, input [P*W-1:0] results, output reg [W-1:0] y);
  integer p;
  reg [P-1:0] hit;
  always @* begin
    for (p = 0; p < P; p = p + 1) hit[p] = enables[p] && numbers[p*5+:5] == number;
    y = stored & {W{hit == 0}};
    for (p = 0; p < P; p = p + 1) y = y | results[p*W+:W] & {W{hit[p]}};
  end
endmodule

// Any lane of two vectors of N lanes to any lane of the result.
module crossbar #(parameter N = 4) (input [N*32-1:0] a, b, picks, output [N*32-1:0] y);
  genvar g;
  generate
    for (g = 0; g < N; g = g + 1) begin : lane
      choice #(2 * N) pick ({b, a}, picks[g*32+:$clog2(2*N)], y[g*32+:32]);
    end
  endgenerate
endmodule

module address_unit (input [31:0] base, index, input [2:0] shift, output [31:0] y);
  assign y = base + (index << shift);
endmodule

// From a row of memory to N lanes of 1, 2 or 4 bytes each. A store does the reverse.
module aligner #(parameter N = 4) (input [N*32-1:0] row, active, input [31:0] address,
                                   input [1:0] size, input extends, output [N*32-1:0] y);
  wire [N*32-1:0] turned = {row, row} >> {address[$clog2(N)+1:0], 3'd0};
  genvar g;
  generate
    for (g = 0; g < N; g = g + 1) begin : lane
      wire [7:0] b = turned[g*8+:8];
      wire [15:0] h = turned[g*16+:16];
      assign y[g*32+:32] = !active[g*32+:32] ? 0 : size[1] ? turned[g*32+:32]
                         : size[0] ? {{16{extends & h[15]}}, h} : {{24{extends & b[7]}}, b};
    end
  endgenerate
endmodule

// The program counter, with what chooses its next value.
module sequencer (input clock, taken, indirect, input [23:0] distance, input [31:0] target,
                  output reg [31:0] counter);
  always @(posedge clock)
    counter <= !taken ? counter + 4 : indirect ? target : counter + {{6{distance[23]}}, distance, 2'd0};
endmodule

// One level of hardware loop.
module loop_counter (input clock, set, input [31:0] counter, new_first, new_last, new_count,
                     output again, output reg [31:0] first);
  reg [31:0] last, count;
  assign again = counter == last && count != 0;
  always @(posedge clock)
    if (set) {first, last, count} <= {new_first, new_last, new_count};
    else if (again) count <= count - 1;
endmodule

// Tells N forms apart by 12 bits. Codes and control words are scattered by multiplication, which
// stands in for a real table.
module decoder #(parameter N = 64) (input [11:0] code, output reg [15:0] control);
  integer i;
  always @* begin
    control = 0;
    for (i = 0; i < N; i = i + 1)
      control = control | {16{code == (i * 37 & 4095)}} & (i * 40503 >> 3) & (i * 26729 >> 2 | i);
  end
endmodule
