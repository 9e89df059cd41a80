using System;

namespace UnityEngine
{
    public enum RenderMode { ScreenSpaceOverlay, ScreenSpaceCamera, WorldSpace }
    public enum AdditionalCanvasShaderChannels { None, TexCoord1 }
    public enum CameraClearFlags { Skybox = 1, SolidColor }

    public sealed class Canvas : Behaviour
    {
        public static event Action preWillRenderCanvases, willRenderCanvases;
        public RenderMode renderMode { get; set; }
        public Camera worldCamera { get; set; }
        public bool overrideSorting { get; set; }
        public float scaleFactor { get; set; } = 1;
        public float referencePixelsPerUnit { get; set; } = 100;
        public AdditionalCanvasShaderChannels additionalShaderChannels { get; set; }
        public bool isRootCanvas => rootCanvas == this;
        public Canvas rootCanvas => transform.parent?.GetComponentInParent<Canvas>()?.rootCanvas ?? this;

        internal static void ForgetListeners() => preWillRenderCanvases = null;

        public static void ForceUpdateCanvases()
        {
            preWillRenderCanvases?.Invoke();
            willRenderCanvases?.Invoke();
        }
    }

    public sealed class CanvasGroup : Behaviour
    {
        public float alpha { get; set; } = 1;
        public bool interactable { get; set; } = true;
        public bool blocksRaycasts { get; set; } = true;
    }

    public sealed class CanvasRenderer : Component
    {
        Material material, popMaterial;
        Mesh mesh;
        Color color = Color.white;

        public bool cull { get; set; }
        public bool cullTransparentMesh { get; set; }
        public bool hasRectClipping => transform.parent?.GetComponentInParent<UI.RectMask2D>() != null;
        public bool hasPopInstruction { get; set; }
        public int materialCount => material == null ? 0 : 1;
        public int popMaterialCount => popMaterial == null ? 0 : 1;
        public Vector2 clippingSoftness { get; set; }
        public Material GetMaterial(int index) => material;
        public void SetMaterial(Material value, int index) => material = value;
        public Material GetPopMaterial(int index) => popMaterial;
        public void SetPopMaterial(Material value, int index) => popMaterial = value;
        public Mesh GetMesh() => mesh;
        public void SetMesh(Mesh value) => mesh = value;
        public float GetAlpha() => color.a;
        public void SetAlpha(float alpha) => color.a = alpha;
        public float GetInheritedAlpha() => GetComponentInParent<CanvasGroup>()?.alpha ?? 1;
    }

    public sealed class Camera : Behaviour
    {
        static Camera tagged;

        /// <summary>Not Unity's.</summary>
        public static event Action<Camera> Rendered;
        public static Camera main { get => tagged != null && tagged.enabled ? tagged : null; set => tagged = value; }
        public bool CompareTag(string tag) => this == tagged;
        public bool orthographic { get; set; }
        public float orthographicSize { get; set; }
        public float aspect { get; set; }
        public float nearClipPlane { get; set; }
        public float farClipPlane { get; set; }
        public int cullingMask { get; set; }
        public CameraClearFlags clearFlags { get; set; }
        public Color backgroundColor { get; set; }
        public RenderTexture targetTexture { get; set; }
        public void Render() => Rendered?.Invoke(this);
    }

    public sealed class Mesh : Object
    {
        public Bounds bounds { get; set; }
        public int vertexCount { get; set; }
    }

    public struct UIVertex
    {
        public Vector3 position;
        public Color color;
    }

    public sealed class Shader : Object { }
    public sealed class Font : Object { }
    public sealed class Sprite : Object { }

    public class Material : Object
    {
        public Material(Material source) { }
        public Material(Shader shader) { }
        public Color color { get; set; }
        public Texture mainTexture { get; set; }
        public bool HasProperty(string name) => true;
    }

    public class Texture : Object
    {
        public int width { get; protected set; }
        public int height { get; protected set; }
    }

    public sealed class Texture2D : Texture
    {
        public static Texture2D whiteTexture { get; } = new Texture2D();
    }

    public class RenderTexture : Texture
    {
        bool isCreated = true;
        public RenderTexture(int width, int height, int depth) => (this.width, this.height) = (width, height);
        public bool IsCreated() => isCreated;
        public void Release() => isCreated = false;
    }

    public static class SystemInfo
    {
        public static int maxTextureSize => 4096;
    }

    public static class Resources
    {
        public static T Load<T>(string path) where T : Object => Activator.CreateInstance<T>();
        public static T GetBuiltinResource<T>(string path) where T : Object => Load<T>(path);
    }
}
