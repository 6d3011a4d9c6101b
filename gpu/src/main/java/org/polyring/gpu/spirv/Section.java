package org.polyring.gpu.spirv;

/** The parts of a module, in the order of the specification's "Logical Layout of a Module". */
enum Section {
  CAPABILITIES,
  EXTENSIONS,
  IMPORTS,
  MEMORY_MODELS,
  ENTRY_POINTS,
  EXECUTION_MODES,
  NAMES,
  ANNOTATIONS,
  GLOBALS,
  CODE
}
