// A whole core, without its memories. The model is checked against it, and is not fitted to it.
// Every slot has an ALU; MULTIPLY and MEMORY have a bit for each slot with those units, and the
// branch unit is in slot 0. A slot has one write port for each latency among its units.

module multiply_unit (input [31:0] a, b, input high, is_signed, output [31:0] y);
  wire [63:0] product = a * b;
  wire [31:0] correction = (is_signed & a[31] ? b : 0) + (is_signed & b[31] ? a : 0);
  assign y = high ? product[63:32] - correction : product[31:0];
endmodule

module delay #(parameter W = 32, N = 1) (input clock, input [W-1:0] a, output [W-1:0] y);
  reg [N*W-1:0] stages;
  always @(posedge clock) stages <= {stages, a};
  assign y = stages[(N-1)*W+:W];
endmodule

// A register file with its bypasses and operand registers.
module operands #(parameter N = 32, R = 3, P = 1, W = 32) (
    input clock, input [R*5-1:0] numbers, output reg [R*W-1:0] values,
    input [P-1:0] enables, input [P*5-1:0] write_numbers, input [P*W-1:0] writes);
  wire [R*W-1:0] stored, bypassed;
  register_file #(N, R, P, W) file (clock, numbers, stored, enables, write_numbers, writes);
  genvar g;
  generate
    for (g = 0; g < R; g = g + 1) begin : port
      bypass #(P, W) forward (numbers[g*5+:5], stored[g*W+:W], enables, write_numbers, writes,
                              bypassed[g*W+:W]);
    end
  endgenerate
  always @(posedge clock) values <= bypassed;
endmodule

// The units of a slot on N lanes. Results 0 to 2 are the ALU's, the multiplier's and the load's.
module units #(parameter N = 1, MULTIPLY = 0, MEMORY = 0) (
    input [N*32-1:0] a, b, c, row, input [31:0] address, input [15:0] control,
    output [3*N*32-1:0] results, output [N*32-1:0] stored);
  wire [N*32-1:0] computed, shuffled;
  genvar g;
  generate
    for (g = 0; g < N; g = g + 1) begin : lane
      alu compute (a[g*32+:32], b[g*32+:32], c[g*32+:32], control[4:0], computed[g*32+:32]);
      if (MULTIPLY)
        multiply_unit multiply (a[g*32+:32], b[g*32+:32], control[0], control[1],
                                results[(N+g)*32+:32]);
    end
    if (N > 1) crossbar #(N) shuffle (a, b, c, shuffled);
    assign results[0+:N*32] = N > 1 && control[5] ? shuffled : computed;
    if (MEMORY) begin
      aligner #(N) load (row, c, address, control[1:0], control[2], results[2*N*32+:N*32]);
      aligner #(N) store (a, c, ~address, control[1:0], 1'b0, stored);
    end
  endgenerate
endmodule

module datapath #(parameter SLOTS = 1, LANES = 1, REGISTERS = 32, VECTOR_REGISTERS = 8,
                  MULTIPLY = 1, MEMORY = 1, MULTIPLY_LATENCY = 1, LOAD_LATENCY = 1) (
    input clock, input [SLOTS*32-1:0] fetched, input [SLOTS*V-1:0] rows,
    output [31:0] counter, output [SLOTS*32-1:0] addresses, output [SLOTS*V-1:0] stores);
  localparam V = LANES * 32;

  function integer latency(input integer unit);
    latency = unit == 0 ? 1 : unit == 1 ? MULTIPLY_LATENCY : LOAD_LATENCY;
  endfunction
  function has_unit(input integer slot, unit);
    has_unit = unit == 0 || (unit == 1 ? MULTIPLY : MEMORY) >> slot & 1;
  endfunction
  function has_port(input integer slot, unit);
    has_port = has_unit(slot, unit) && (unit == 0 || latency(unit) > 1);
  endfunction
  function integer ports_before(input integer slot, unit);
    integer i;
    begin
      ports_before = 0;
      for (i = 0; i < slot * 3 + unit; i = i + 1) ports_before = ports_before + has_port(i / 3, i % 3);
    end
  endfunction
  localparam P = ports_before(SLOTS, 0);

  wire [SLOTS*15-1:0] numbers;
  wire [SLOTS*96-1:0] scalars;
  wire [SLOTS*3*V-1:0] vectors;
  wire [P-1:0] scalar_enables, vector_enables;
  wire [P*5-1:0] write_numbers;
  wire [P*32-1:0] scalar_writes;
  wire [P*V-1:0] vector_writes;
  operands #(REGISTERS, 3 * SLOTS, P) scalar_file (clock, numbers, scalars, scalar_enables,
                                                   write_numbers, scalar_writes);
  genvar s, u;
  generate
    if (LANES > 1)
      operands #(VECTOR_REGISTERS, 3 * SLOTS, P, V) vector_file (
          clock, numbers, vectors, vector_enables, write_numbers, vector_writes);
    for (s = 0; s < SLOTS; s = s + 1) begin : slot
      localparam MULTIPLIES = has_unit(s, 1), ACCESSES = has_unit(s, 2);
      // About as many forms as the built-in operations of these units have.
      localparam FORMS = (50 + 4 * MULTIPLIES + 29 * ACCESSES) * (LANES > 1 ? 2 : 1) + (s ? 0 : 17);
      reg [31:0] word;
      always @(posedge clock) word <= fetched[s*32+:32];
      assign numbers[s*15+:15] = fetched[s*32+5+:15];
      wire [15:0] control;
      decoder #(FORMS) decode (word[31:20], control);

      wire [31:0] a = scalars[s*96+:32], c = scalars[s*96+64+:32], address, scalar_store;
      wire [31:0] b = control[6] ? {{18{word[23]}}, word[23:10]} : scalars[s*96+32+:32];
      wire [95:0] scalar_results;
      wire [3*V-1:0] vector_results;
      wire [V-1:0] vector_store;
      units #(1, MULTIPLIES, ACCESSES) scalar (a, b, c, rows[s*V+:32], address, control,
                                               scalar_results, scalar_store);
      if (LANES > 1)
        units #(LANES, MULTIPLIES, ACCESSES) vector (
            control[7] ? {LANES{a}} : vectors[s*3*V+:V],
            control[8] ? {LANES{b}} : vectors[(s*3+1)*V+:V], vectors[(s*3+2)*V+:V], rows[s*V+:V],
            address, control, vector_results, vector_store);
      if (ACCESSES) begin
        address_unit locate (a, b, word[22:20], address);
        assign addresses[s*32+:32] = address;
        assign stores[s*V+:V] = LANES > 1 && control[9] ? vector_store : scalar_store;
      end
      if (s == 0) begin
        wire less = $signed({control[0] & a[31], a}) < $signed({control[0] & b[31], b});
        wire holds = (control[1] ? less : a == b) ^ control[2];
        sequencer next (clock, control[10] & (holds | control[3]), control[4], word[23:0], a, counter);
      end

      for (u = 0; u < 3; u = u + 1) begin : unit
        if (has_port(s, u)) begin
          localparam PORT = ports_before(s, u);
          // Units of latency 1 share the ALU's port.
          wire [1:0] from = u ? u : MULTIPLIES && !has_port(s, 1) && control[11] ? 1
                          : ACCESSES && !has_port(s, 2) && control[12] ? 2 : 0;
          wire enabled = control[13+u];
          delay #(39, latency(u)) scalar_stages (
              clock, {enabled & !control[9], enabled & control[9], word[4:0],
                      from == 0 ? scalar_results[31:0] : from == 1 ? scalar_results[63:32] : scalar_results[95:64]},
              {scalar_enables[PORT], vector_enables[PORT], write_numbers[PORT*5+:5],
               scalar_writes[PORT*32+:32]});
          if (LANES > 1)
            delay #(V, latency(u)) vector_stages (
                clock, from == 0 ? vector_results[0+:V] : from == 1 ? vector_results[V+:V] : vector_results[2*V+:V],
                vector_writes[PORT*V+:V]);
        end
      end
    end
  endgenerate
endmodule
