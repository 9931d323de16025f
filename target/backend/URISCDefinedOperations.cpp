#include "target/backend/URISCDefinedOperations.h"

#include "target/cost/defined_cost.h"

#include "llvm/CodeGen/SelectionDAG.h"

using namespace llvm;

namespace {

SDValue buildOperation(int index, ArrayRef<SDValue> sources, const SDLoc &where, SelectionDAG &dag)
{
    SmallVector<SDValue, 1 + MEANING_SOURCES> operands = {
        dag.getTargetConstant(index, where, MVT::i32)};
    operands.append(sources.begin(), sources.end());
    return dag.getNode(URISCISD::DEFINED_OPERATION, where, sources[0].getValueType(), operands);
}

SDValue buildLaneByLane(int index, ArrayRef<SDValue> vectors, const SDLoc &where, SelectionDAG &dag)
{
    const EVT type = vectors[0].getValueType();
    SmallVector<SDValue, MAX_LANES> results;
    for (unsigned lane = 0; lane < type.getVectorNumElements(); lane++) {
        SmallVector<SDValue, MEANING_SOURCES> sources;
        for (const SDValue vector : vectors)
            sources.push_back(dag.getExtractVectorElt(where, MVT::i32, vector, lane));
        results.push_back(buildOperation(index, sources, where, dag));
    }
    return dag.getBuildVector(type, where, results);
}

} // namespace

SDValue URISC::lowerOperationCall(const Machine &machine, TargetLowering::CallLoweringInfo &call,
                                  SmallVectorImpl<SDValue> &results)
{
    const DefinedOperation *operation = called_operation(&machine, wrap(call.CB));
    if (!operation)
        reportFatalUsageError("a call names no operation that the machine defines");
    const int index = int(operation - machine.operations->defined);
    const size_t registers = call.Ins.size();
    for (size_t part = 0; part < registers; part++) {
        SmallVector<SDValue, MEANING_SOURCES> sources;
        for (int source = 0; source < operation->source_count; source++)
            sources.push_back(call.OutVals[source * registers + part]);
        const bool has_form =
            operation->definition.by_lane || !sources[0].getValueType().isVector();
        results.push_back(has_form ? buildOperation(index, sources, call.DL, call.DAG)
                                   : buildLaneByLane(index, sources, call.DL, call.DAG));
    }
    call.IsTailCall = false;
    return call.Chain;
}

void URISC::selectDefinedOperation(const Machine &machine, SDNode *node, SelectionDAG &dag)
{
    const DefinedOperation &operation = machine.operations->defined[node->getConstantOperandVal(0)];
    const bool by_lane = node->getValueType(0).isVector();
    SmallVector<SDValue, 1 + MEANING_SOURCES> operands(node->op_values());
    SourceSet splats = 0;
    for (int source = 0; source < operation.source_count; source++)
        splats |= SourceSet(operands[1 + source].getOpcode() == URISCISD::SPLAT) << source;
    SourceSet scalars = 0;
    for (SourceSet part = splats; part != 0; part = (part - 1) & splats)
        if (operation.vector_forms[part] != NO_FORM && popcount(part) > popcount(scalars))
            scalars = part;
    for (int source = 0; source < operation.source_count; source++)
        if (scalars >> source & 1)
            operands[1 + source] = operands[1 + source].getOperand(0);
    operands[0] = dag.getTargetConstant(
        by_lane ? operation.vector_forms[scalars] : operation.scalar_form, SDLoc(node), MVT::i32);
    dag.SelectNodeTo(node, by_lane ? VDEFINED : DEFINED, node->getValueType(0), operands);
}

const OperationForm *URISC::definedFormOf(const MachineInstr &instruction)
{
    if (!isDefinedOpcode(instruction.getOpcode()))
        return nullptr;
    return &subtargetOf(*instruction.getMF())
                .machine()
                .operations->forms[instruction.getOperand(1).getImm()];
}
