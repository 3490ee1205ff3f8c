"""The declarations of extkit.h. Do not edit: tools/python/bindings.py writes this file."""

import ctypes as c
from typing import Any, Literal

ROOT = 0
NO_NODE = 0xFFFFFFFF

class Findings(c.Structure):
    pass

SeverityName = Literal["note", "warning", "error"]

EffectName = Literal["silent", "logged", "fatal"]

class Note(c.Structure):
    _fields_ = (
        ("message", c.c_char_p),
        ("file", c.c_char_p),
        ("line", c.c_uint32),
        ("column", c.c_uint32),
        ("length", c.c_uint32),
    )

class Finding(c.Structure):
    _fields_ = (
        ("rule", c.c_char_p),
        ("message", c.c_char_p),
        ("help", c.c_char_p),
        ("file", c.c_char_p),
        ("line", c.c_uint32),
        ("column", c.c_uint32),
        ("length", c.c_uint32),
        ("severity", c.c_int32),
        ("effect", c.c_int32),
        ("note_count", c.c_uint32),
    )

class Workspace(c.Structure):
    pass

class Document(c.Structure):
    pass

GameName = Literal["detect", "as2", "goh"]

class ReadOptions(c.Structure):
    _fields_ = (
        ("size", c.c_uint32),
        ("game", c.c_int32),
        ("standalone", c.c_int32),
        ("base_count", c.c_uint32),
        ("bases", c.POINTER(c.c_char_p)),
        ("root", c.c_char_p),
        ("flags", c.POINTER(c.c_char_p)),
        ("flag_count", c.c_uint32),
        ("threads", c.c_uint32),
    )

class Place(c.Structure):
    _fields_ = (
        ("file", c.c_char_p),
        ("line", c.c_uint32),
        ("column", c.c_uint32),
        ("length", c.c_uint32),
        ("exact", c.c_int32),
    )

class Symbol(c.Structure):
    _fields_ = (
        ("kind", c.c_char_p),
        ("name", c.c_char_p),
        ("declarations", c.POINTER(c.POINTER(Place))),
        ("uses", c.POINTER(c.POINTER(Place))),
        ("declaration_count", c.c_uint32),
        ("use_count", c.c_uint32),
    )

BracketsName = Literal["keep", "brace", "angle"]

Node = c.c_uint32

NodeName = Literal["none", "block", "word", "string", "integer", "real", "invalid"]

class Locomotion(c.Structure):
    pass

MethodName = Literal["run", "crawl", "swim"]

GaitName = Literal["slow", "normal", "fast", "walk", "bow", "assault", "sneak", "spot"]

GroundName = Literal["easy", "hard", "very_hard"]

GaitCauseName = Literal["none", "heavy_item", "wounded", "tired", "ground", "stamina", "method"]

StrafeName = Literal["forth", "back", "left", "right"]

class Situation(c.Structure):
    _fields_ = (
        ("size", c.c_uint32),
        ("gait", c.c_int32),
        ("method", c.c_int32),
        ("ground", c.c_int32),
        ("standing", c.c_int32),
        ("tired", c.c_int32),
        ("wounded", c.c_int32),
        ("heavy_item", c.c_int32),
        ("down", c.c_int32),
        ("load", c.c_double),
        ("slowdown", c.c_double),
    )

class Vitals(c.Structure):
    _fields_ = (
        ("size", c.c_uint32),
        ("cap", c.c_int32),
        ("stamina", c.c_double),
        ("health", c.c_double),
        ("since_update", c.c_double),
    )

class Motion(c.Structure):
    _fields_ = (
        ("size", c.c_uint32),
        ("gait", c.c_int32),
        ("cause", c.c_int32),
        ("can_fire", c.c_int32),
        ("injured", c.c_int32),
        ("speed", c.c_double),
        ("rate", c.c_double),
        ("turn", c.c_double),
    )

class Strafe(c.Structure):
    _fields_ = (
        ("size", c.c_uint32),
        ("row", c.c_uint32),
        ("speed", c.c_double),
        ("upper_rate", c.c_double),
        ("lower_rate", c.c_double),
        ("upper", c.c_char_p),
        ("lower", c.c_char_p),
    )

class Chart(c.Structure):
    pass

class Machine(c.Structure):
    pass

TypeName = Literal["number", "string", "boolean"]

StatusName = Literal["ready", "running", "done", "failed"]

class Value(c.Structure):
    _fields_ = (
        ("type", c.c_int32),
        ("boolean", c.c_int32),
        ("number", c.c_double),
        ("string", c.c_char_p),
    )

CallFunction = c.CFUNCTYPE(None, c.c_void_p, c.c_char_p, c.POINTER(Value), c.c_uint32)

AnswerFunction = c.CFUNCTYPE(None, c.c_void_p, c.c_char_p, c.POINTER(Value))

TraceName = Literal["event", "timer", "exit", "enter", "pause", "resume", "action", "error", "take", "refuse"]

class Trace(c.Structure):
    _fields_ = (
        ("kind", c.c_int32),
        ("transition", c.c_uint32),
        ("name", c.c_char_p),
        ("guard", c.c_char_p),
        ("text", c.c_char_p),
    )

TraceFunction = c.CFUNCTYPE(None, c.c_void_p, c.POINTER(Trace))

class Playbook(c.Structure):
    pass

class Solver(c.Structure):
    pass

VerdictName = Literal["undecided", "compatible", "incompatible"]

class Witness(c.Structure):
    _fields_ = (
        ("x", c.c_double),
        ("y", c.c_double),
        ("heading", c.c_double),
        ("left", c.c_char_p),
        ("right", c.c_char_p),
        ("slot_kind", c.c_char_p),
        ("slot_object", c.c_char_p),
        ("channels", c.POINTER(c.c_char_p)),
        ("channel_values", c.POINTER(c.c_char_p)),
        ("channel_count", c.c_uint32),
    )

class Conflict(c.Structure):
    _fields_ = (
        ("interactions", c.POINTER(c.c_char_p)),
        ("parts", c.POINTER(c.c_char_p)),
        ("interaction_count", c.c_uint32),
        ("part_count", c.c_uint32),
    )

class Answer(c.Structure):
    _fields_ = (
        ("verdict", c.c_int32),
        ("conflict_count", c.c_uint32),
        ("conflicts", c.POINTER(c.POINTER(Conflict))),
        ("witness", c.POINTER(Witness)),
    )

class Scheduler(c.Structure):
    pass

EventName = Literal["start", "step", "wait", "end", "fail", "walk", "posture", "call", "stop"]

class Event(c.Structure):
    _fields_ = (
        ("time", c.c_double),
        ("duration", c.c_double),
        ("actor", c.c_char_p),
        ("interaction", c.c_char_p),
        ("step", c.c_char_p),
        ("posture", c.c_char_p),
        ("because", c.c_char_p),
        ("call", c.c_char_p),
        ("arguments", c.POINTER(Value)),
        ("path", c.POINTER(c.c_double)),
        ("argument_count", c.c_uint32),
        ("point_count", c.c_uint32),
        ("kind", c.c_int32),
        ("target_count", c.c_uint32),
        ("target_names", c.POINTER(c.c_char_p)),
        ("targets", c.POINTER(c.c_char_p)),
        ("left", c.c_char_p),
        ("right", c.c_char_p),
    )

class Actor(c.Structure):
    _fields_ = (
        ("x", c.c_double),
        ("y", c.c_double),
        ("heading", c.c_double),
        ("posture", c.c_char_p),
        ("slot_kind", c.c_char_p),
        ("slot_object", c.c_char_p),
        ("active", c.POINTER(c.c_char_p)),
        ("queue", c.POINTER(c.c_char_p)),
        ("active_count", c.c_uint32),
        ("queue_count", c.c_uint32),
    )

class Object(c.Structure):
    _fields_ = (
        ("x", c.c_double),
        ("y", c.c_double),
        ("heading", c.c_double),
        ("carrier", c.c_char_p),
        ("taken", c.c_uint32),
    )

Router = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_char_p, c.c_double, c.c_double, c.c_double, c.c_double, c.POINTER(c.c_double), c.c_uint32)

class Edit(c.Structure):
    pass

PlacementName = Literal["inside", "before", "after"]

class EditOptions(c.Structure):
    _fields_ = (
        ("size", c.c_uint32),
        ("shared", c.c_int32),
        ("into", c.c_char_p),
    )

class Selection(c.Structure):
    _fields_ = (
        ("size", c.c_uint32),
        ("node", Node),
        ("path", c.c_char_p),
        ("query", c.c_char_p),
        ("document", c.POINTER(Document)),
    )

# The result, and then the parameters.
FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "extkit_version": (c.c_char_p,),
    "extkit_last_error": (c.c_char_p,),
    "extkit_findings_count": (c.c_uint32, c.POINTER(Findings),),
    "extkit_findings_ok": (c.c_int32, c.POINTER(Findings),),
    "extkit_findings_at": (c.POINTER(Finding), c.POINTER(Findings), c.c_uint32,),
    "extkit_findings_note": (c.POINTER(Note), c.POINTER(Findings), c.c_uint32, c.c_uint32,),
    "extkit_findings_text": (c.c_uint32, c.POINTER(Findings), c.c_uint32, c.c_char_p, c.c_uint32,),
    "extkit_findings_json": (c.c_uint32, c.POINTER(Findings), c.c_char_p, c.c_uint32,),
    "extkit_findings_free": (None, c.POINTER(Findings),),
    "extkit_workspace_open": (c.POINTER(Workspace), c.c_char_p, c.POINTER(ReadOptions),),
    "extkit_workspace_from_memory": (c.POINTER(Workspace), c.POINTER(c.c_char_p), c.POINTER(c.c_char_p), c.POINTER(c.c_uint32), c.c_uint32, c.POINTER(ReadOptions),),
    "extkit_workspace_read": (c.POINTER(Document), c.POINTER(Workspace), c.c_char_p,),
    "extkit_workspace_check": (c.POINTER(Findings), c.POINTER(Workspace), c.c_char_p,),
    "extkit_workspace_findings": (c.POINTER(Findings), c.POINTER(Workspace),),
    "extkit_workspace_reload": (c.c_int32, c.POINTER(Workspace), c.c_char_p,),
    "extkit_workspace_set_text": (c.c_int32, c.POINTER(Workspace), c.c_char_p, c.c_char_p, c.c_uint32,),
    "extkit_workspace_free": (None, c.POINTER(Workspace),),
    "extkit_read_file": (c.POINTER(Document), c.c_char_p, c.POINTER(ReadOptions),),
    "extkit_read_text": (c.POINTER(Document), c.c_char_p, c.c_uint32,),
    "extkit_document_findings": (c.POINTER(Findings), c.POINTER(Document),),
    "extkit_document_free": (None, c.POINTER(Document),),
    "extkit_workspace_files": (c.c_int32, c.POINTER(Workspace), c.c_char_p, c.POINTER(c.c_char_p), c.c_uint32,),
    "extkit_workspace_name_kinds": (c.c_int32, c.POINTER(Workspace), c.POINTER(c.c_char_p), c.c_uint32,),
    "extkit_workspace_declared_names": (c.c_int32, c.POINTER(Workspace), c.c_char_p, c.POINTER(c.c_char_p), c.c_uint32,),
    "extkit_workspace_find_name": (c.c_int32, c.POINTER(Workspace), c.c_char_p, c.c_char_p, c.POINTER(c.POINTER(Symbol)), c.c_uint32,),
    "extkit_format": (c.c_int32, c.c_char_p, c.c_uint32, c.c_int32, c.POINTER(c.POINTER(Findings)), c.c_char_p, c.c_uint32,),
    "extkit_node_kind": (c.c_int32, c.POINTER(Document), Node,),
    "extkit_node_text": (c.c_uint32, c.POINTER(Document), Node, c.c_char_p, c.c_uint32,),
    "extkit_node_number": (c.c_int32, c.POINTER(Document), Node, c.POINTER(c.c_double),),
    "extkit_node_location": (c.c_uint32, c.POINTER(Document), Node, c.POINTER(c.c_uint32), c.POINTER(c.c_uint32), c.c_char_p, c.c_uint32,),
    "extkit_node_length": (c.c_uint32, c.POINTER(Document), Node,),
    "extkit_node_block": (Node, c.POINTER(Document), Node, c.c_char_p,),
    "extkit_node_value": (Node, c.POINTER(Document), Node, c.c_uint32,),
    "extkit_node_blocks": (c.c_uint32, c.POINTER(Document), Node, c.POINTER(Node), c.c_uint32,),
    "extkit_node_values": (c.c_uint32, c.POINTER(Document), Node, c.POINTER(Node), c.c_uint32,),
    "extkit_node_query": (c.c_int32, c.POINTER(Document), Node, c.c_char_p, c.POINTER(Node), c.c_uint32,),
    "extkit_locomotion_load": (c.POINTER(Locomotion), c.POINTER(Document), c.POINTER(Workspace), c.POINTER(c.POINTER(Findings)),),
    "extkit_locomotion_motion": (c.c_int32, c.POINTER(Locomotion), c.c_int32, c.c_int32, c.POINTER(Motion),),
    "extkit_locomotion_start": (c.c_int32, c.POINTER(Locomotion), c.POINTER(Vitals),),
    "extkit_locomotion_advance": (c.c_int32, c.POINTER(Locomotion), c.POINTER(Vitals), c.POINTER(Situation), c.c_double, c.POINTER(Motion),),
    "extkit_locomotion_strafe": (c.c_int32, c.POINTER(Locomotion), c.POINTER(Vitals), c.POINTER(Situation), c.c_int32, c.c_double, c.c_uint32, c.POINTER(Strafe),),
    "extkit_locomotion_free": (None, c.POINTER(Locomotion),),
    "extkit_chart_load": (c.POINTER(Chart), c.POINTER(Document), c.c_char_p, c.POINTER(c.POINTER(Findings)),),
    "extkit_chart_free": (None, c.POINTER(Chart),),
    "extkit_machine_create": (c.POINTER(Machine), c.POINTER(Chart), CallFunction, c.c_void_p,),
    "extkit_machine_on_function": (c.c_int32, c.POINTER(Machine), AnswerFunction, c.c_void_p,),
    "extkit_machine_on_trace": (c.c_int32, c.POINTER(Machine), TraceFunction, c.c_void_p,),
    "extkit_machine_seed": (c.c_int32, c.POINTER(Machine), c.c_uint64,),
    "extkit_machine_start": (c.c_int32, c.POINTER(Machine),),
    "extkit_machine_advance": (c.c_int32, c.POINTER(Machine), c.c_double,),
    "extkit_machine_send": (c.c_int32, c.POINTER(Machine), c.c_char_p,),
    "extkit_machine_send_fields": (c.c_int32, c.POINTER(Machine), c.c_char_p, c.POINTER(c.c_char_p), c.POINTER(Value), c.c_uint32,),
    "extkit_machine_set": (c.c_int32, c.POINTER(Machine), c.c_char_p, c.POINTER(Value),),
    "extkit_machine_set_all": (c.c_int32, c.POINTER(Machine), c.POINTER(c.c_char_p), c.POINTER(Value), c.c_uint32,),
    "extkit_machine_get": (c.c_int32, c.POINTER(Machine), c.c_char_p, c.POINTER(Value),),
    "extkit_machine_status": (c.c_int32, c.POINTER(Machine),),
    "extkit_machine_in": (c.c_int32, c.POINTER(Machine), c.c_char_p,),
    "extkit_machine_active": (c.c_uint32, c.POINTER(Machine), c.POINTER(c.c_char_p), c.c_uint32,),
    "extkit_machine_save": (c.c_uint32, c.POINTER(Machine), c.c_char_p, c.c_uint32,),
    "extkit_machine_restore": (c.c_int32, c.POINTER(Machine), c.c_char_p,),
    "extkit_machine_free": (None, c.POINTER(Machine),),
    "extkit_playbook_load": (c.POINTER(Playbook), c.POINTER(Document), c.POINTER(c.POINTER(Findings)),),
    "extkit_playbook_interactions": (c.c_uint32, c.POINTER(Playbook), c.POINTER(c.c_char_p), c.c_uint32,),
    "extkit_playbook_free": (None, c.POINTER(Playbook),),
    "extkit_solver_create": (c.POINTER(Solver), c.POINTER(Playbook), c.c_char_p, c.c_char_p,),
    "extkit_solver_fits": (c.c_int32, c.POINTER(Solver), c.POINTER(c.c_char_p), c.c_uint32,),
    "extkit_solver_explain": (c.POINTER(Answer), c.POINTER(Solver), c.POINTER(c.c_char_p), c.c_uint32,),
    "extkit_solver_free": (None, c.POINTER(Solver),),
    "extkit_scheduler_create": (c.POINTER(Scheduler), c.POINTER(Playbook), c.c_char_p, c.c_char_p, c.c_uint64,),
    "extkit_scheduler_queue": (c.c_int32, c.POINTER(Scheduler), c.c_char_p, c.c_char_p,),
    "extkit_scheduler_cancel": (c.c_int32, c.POINTER(Scheduler), c.c_char_p, c.c_char_p,),
    "extkit_scheduler_send": (c.c_int32, c.POINTER(Scheduler), c.c_char_p, c.c_char_p,),
    "extkit_scheduler_move": (c.c_int32, c.POINTER(Scheduler), c.c_char_p, c.c_double, c.c_double, c.c_double,),
    "extkit_scheduler_set_property": (c.c_int32, c.POINTER(Scheduler), c.c_char_p, c.c_char_p, c.c_char_p,),
    "extkit_scheduler_advance": (c.c_int32, c.POINTER(Scheduler), c.c_double,),
    "extkit_scheduler_event": (c.POINTER(Event), c.POINTER(Scheduler), c.c_uint32,),
    "extkit_scheduler_actor": (c.POINTER(Actor), c.POINTER(Scheduler), c.c_char_p,),
    "extkit_scheduler_property": (c.c_uint32, c.POINTER(Scheduler), c.c_char_p, c.c_char_p, c.c_char_p, c.c_uint32,),
    "extkit_scheduler_time": (c.c_double, c.POINTER(Scheduler),),
    "extkit_scheduler_stalls": (c.c_uint32, c.POINTER(Scheduler), c.c_char_p, c.c_uint32,),
    "extkit_scheduler_queue_with": (c.c_int32, c.POINTER(Scheduler), c.c_char_p, c.c_char_p, c.POINTER(c.c_char_p), c.POINTER(c.c_char_p), c.c_uint32,),
    "extkit_scheduler_set_variable": (c.c_int32, c.POINTER(Scheduler), c.c_char_p, c.c_char_p, c.POINTER(Value),),
    "extkit_scheduler_variable": (c.POINTER(Value), c.POINTER(Scheduler), c.c_char_p, c.c_char_p,),
    "extkit_scheduler_add": (c.c_int32, c.POINTER(Scheduler), c.c_char_p, c.c_char_p, c.c_double, c.c_double, c.c_double,),
    "extkit_scheduler_remove": (c.c_int32, c.POINTER(Scheduler), c.c_char_p,),
    "extkit_scheduler_add_wall": (c.c_int32, c.POINTER(Scheduler), c.c_double, c.c_double, c.c_double, c.c_double,),
    "extkit_scheduler_remove_wall": (c.c_int32, c.POINTER(Scheduler), c.c_double, c.c_double, c.c_double, c.c_double,),
    "extkit_scheduler_place": (c.c_int32, c.POINTER(Scheduler), c.c_char_p, c.c_double, c.c_double, c.c_double,),
    "extkit_scheduler_has_wall": (c.c_int32, c.POINTER(Scheduler), c.c_double, c.c_double, c.c_double, c.c_double,),
    "extkit_scheduler_object": (c.POINTER(Object), c.POINTER(Scheduler), c.c_char_p,),
    "extkit_scheduler_actors": (c.c_uint32, c.POINTER(Scheduler), c.POINTER(c.c_char_p), c.c_uint32,),
    "extkit_scheduler_objects": (c.c_uint32, c.POINTER(Scheduler), c.POINTER(c.c_char_p), c.c_uint32,),
    "extkit_scheduler_on_route": (c.c_int32, c.POINTER(Scheduler), Router, c.c_void_p,),
    "extkit_scheduler_let_host_finish": (c.c_int32, c.POINTER(Scheduler), c.c_int32, c.c_int32,),
    "extkit_scheduler_finish": (c.c_int32, c.POINTER(Scheduler), c.c_char_p,),
    "extkit_scheduler_report_position": (c.c_int32, c.POINTER(Scheduler), c.c_char_p, c.c_double, c.c_double,),
    "extkit_scheduler_limit_work": (c.c_int32, c.POINTER(Scheduler), c.c_uint64,),
    "extkit_scheduler_save": (c.c_uint32, c.POINTER(Scheduler), c.c_char_p, c.c_uint32,),
    "extkit_scheduler_restore": (c.c_int32, c.POINTER(Scheduler), c.c_char_p,),
    "extkit_scheduler_changes": (c.c_uint32, c.POINTER(Scheduler), c.c_char_p, c.c_uint32,),
    "extkit_scheduler_free": (None, c.POINTER(Scheduler),),
    "extkit_edit_open": (c.POINTER(Edit), c.POINTER(Workspace), c.POINTER(EditOptions),),
    "extkit_edit_read": (c.POINTER(Document), c.POINTER(Edit), c.c_char_p,),
    "extkit_edit_set": (c.c_int32, c.POINTER(Edit), c.POINTER(Selection), c.POINTER(Value), c.c_uint32, c.POINTER(c.POINTER(Findings)),),
    "extkit_edit_insert": (c.c_int32, c.POINTER(Edit), c.POINTER(Selection), c.c_char_p, c.c_int32, c.POINTER(c.POINTER(Findings)),),
    "extkit_edit_replace": (c.c_int32, c.POINTER(Edit), c.POINTER(Selection), c.c_char_p, c.POINTER(c.POINTER(Findings)),),
    "extkit_edit_remove": (c.c_int32, c.POINTER(Edit), c.POINTER(Selection), c.POINTER(c.POINTER(Findings)),),
    "extkit_edit_diff": (c.c_uint32, c.POINTER(Edit), c.c_char_p, c.c_uint32,),
    "extkit_edit_files": (c.c_uint32, c.POINTER(Edit), c.POINTER(c.c_char_p), c.c_uint32,),
    "extkit_edit_check": (c.POINTER(Findings), c.POINTER(Edit),),
    "extkit_edit_commit": (c.c_int32, c.POINTER(Edit), c.POINTER(c.POINTER(Findings)),),
    "extkit_edit_free": (None, c.POINTER(Edit),),
}
