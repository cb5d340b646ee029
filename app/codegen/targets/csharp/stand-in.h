#pragma once

/* As much of Unity's interface as generated code uses, so that it can be run without Unity. */
#define ET_UNITY_STAND_IN                                                                          \
    "namespace UnityEngine {\n"                                                                    \
    "public class Object { public string name = \"object\"; }\n"                                   \
    "public class ScriptableObject : Object {}\n"                                                  \
    "public class Component : Object { public T GetComponentInChildren<T>() { return default(T); " \
    "} }\n"                                                                                        \
    "public class Behaviour : Component {}\n"                                                      \
    "public class MonoBehaviour : Behaviour {}\n"                                                  \
    "public class Animator : Behaviour {\n"                                                        \
    "    public virtual void SetBool(string name, bool value) {}\n"                                \
    "    public virtual void SetInteger(string name, int value) {}\n"                              \
    "    public virtual void SetFloat(string name, float value) {}\n"                              \
    "    public virtual void SetTrigger(string name) {}\n"                                         \
    "}\n"                                                                                          \
    "public static class Time { public static float deltaTime, fixedDeltaTime; }\n"                \
    "public static class Random { public static int Range(int min, int max) { return min; } }\n"   \
    "public static class Application { public static string persistentDataPath = \".\"; }\n"       \
    "public static class Debug {\n"                                                                \
    "    public static void Log(object message) {}\n"                                              \
    "    public static void LogWarning(object message, Object context) {}\n"                       \
    "}\n"                                                                                          \
    "public sealed class SerializeField : System.Attribute {}\n"                                   \
    "public class TooltipAttribute : System.Attribute { public TooltipAttribute(string tooltip) "  \
    "{} }\n"                                                                                       \
    "public sealed class CreateAssetMenuAttribute : System.Attribute { public string menuName { "  \
    "get; set; } }\n"                                                                              \
    "}\n"                                                                                          \
    ""
