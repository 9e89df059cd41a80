// Shows a BakedLayer. uGUI leaves premultiplied colours in a render texture, so its own shader would darken the edges.
Shader "Hidden/Gesso/Baked"
{
    Properties
    {
        [PerRendererData] _MainTex ("Texture", 2D) = "white" {}
        // A Mask sets these by name.
        _Stencil ("Stencil reference", Float) = 0
        _StencilComp ("Stencil comparison", Float) = 8
        _StencilOp ("Stencil operation", Float) = 0
        _StencilReadMask ("Stencil read mask", Float) = 255
        _StencilWriteMask ("Stencil write mask", Float) = 255
        _ColorMask ("Colour mask", Float) = 15
    }

    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "IgnoreProjector" = "True" }

        Pass
        {
            Blend One OneMinusSrcAlpha
            ColorMask [_ColorMask]
            Cull Off
            ZTest [unity_GUIZTestMode]
            ZWrite Off
            Stencil
            {
                Ref [_Stencil]
                Comp [_StencilComp]
                Pass [_StencilOp]
                ReadMask [_StencilReadMask]
                WriteMask [_StencilWriteMask]
            }

            CGPROGRAM
            #pragma vertex Place
            #pragma fragment Shade
            #pragma multi_compile_local _ UNITY_UI_CLIP_RECT
            #include "UnityCG.cginc"
            #include "UnityUI.cginc"

            sampler2D _MainTex;
            float4 _ClipRect;

            struct Fragment
            {
                float4 position : SV_POSITION;
                half4 tint : COLOR;
                float4 uvAndPoint : TEXCOORD0;
            };

            Fragment Place(float4 position : POSITION, half4 color : COLOR, float2 uv : TEXCOORD0)
            {
                Fragment result;
                result.position = UnityObjectToClipPos(position);
                result.tint = half4(color.rgb * color.a, color.a);
                result.uvAndPoint = float4(uv, position.xy);
                return result;
            }

            half4 Shade(Fragment input) : SV_Target
            {
                half4 color = tex2D(_MainTex, input.uvAndPoint.xy) * input.tint;
                #ifdef UNITY_UI_CLIP_RECT
                color *= UnityGet2DClipping(input.uvAndPoint.zw, _ClipRect);
                #endif
                return color;
            }
            ENDCG
        }
    }
}
